#pragma once

// What the pages and the API share in taking a student's work and in listing it.

#include "server/course/intake.hpp"
#include "server/web/call.hpp"

namespace grader::server {

struct Sending {
  std::string problem;
  std::vector<SentFile> files;
  std::string language{};
  std::optional<Id> assignment{};
};

/// The submission is on the disk when this returns.
Id submit(Call& call, const Sending& sending);
Id start_run(Call& call, const Sending& sending, const std::string& input,
             const std::optional<std::string>& expected);

/// From the fields `user`, `problem`, `assignment`, `verdict` and `before`. A student gets only
/// their own.
Selection selection_in(Call& call, const Form& form);

/// Throws a Refusal if `throttle` has nothing left for this user.
void keep_pace(const Call& call, Throttle& throttle);

}  // namespace grader::server
