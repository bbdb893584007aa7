#pragma once

// What one installation calls things on the broker. A job's message is only its subject.
//
// JetStream has no priorities and cannot choose by ability, so there is a queue, which is a
// consumer, for each class of work and each set of toolchains, such as `verdict-g++-python`.

#include <array>

#include "support/base/text.hpp"

namespace grader::server {

/// The most urgent first.
inline constexpr std::array<const char*, 3> work_classes{"verdict", "explanation", "rejudge"};

inline std::size_t class_of(std::size_t priority) {
  return std::min(priority, work_classes.size() - 1);
}

inline std::string queue_name(std::size_t priority, const std::string& needs) {
  return work_classes.at(class_of(priority)) + needs;
}

struct BrokerNames {
  std::string installation;

  std::string stream() const { return "GRADER_" + installation; }
  std::string events() const { return "grader." + installation + ".news"; }

  /// Then come a queue's name and a job's number.
  std::string jobs() const { return "grader." + installation + ".jobs."; }
};

}  // namespace grader::server
