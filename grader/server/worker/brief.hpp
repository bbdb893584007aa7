#pragma once

// One job's way to whoever carries it out, and back.

#include "server/store/scratchpad.hpp"
#include "server/worker/order.hpp"

namespace grader::server {

struct Brief {
  JobKind kind = JobKind::judge;
  std::string problem{};
  Order order{};
  Locale locale = Locale::en;           ///< of a run
  std::string input{};                  ///< likewise
  std::string result{};                 ///< to explain, encoded
  std::optional<std::string> output{};  ///< on the test that failed, or what a run should print
};

struct Findings {
  std::string result{};   ///< encoded or, of a run, JSON. An explanation may fail to give one
  bool is_clean = false;  ///< it passed, so no delay on the machine can have changed it

  // Of a verdict:
  std::string version{};
  std::string rules{};
  Reveal feedback = Reveal::verdict;
  std::optional<std::string> output{};  ///< which an explanation needs; empty if none is due
};

/// The verdicts of the tests so far.
using Progress = std::function<void(const Strings&)>;

/// A judge error with that cause or, for an explanation, nothing.
Findings failed_findings(const Brief& brief, const Message& why);

}  // namespace grader::server
