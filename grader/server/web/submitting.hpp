#pragma once

// What the pages and the API share in taking a student's work and in listing it.

#include "server/course/intake.hpp"
#include "server/web/request_context.hpp"

namespace grader::server {

/// What a form or a call of the API asks to have judged or run, before any check.
struct SubmitRequest {
  std::string problem;
  std::vector<SentFile> files;
  std::string language{};
  std::optional<Id> assignment{};
};

/// What a run is to be given. A run of unit tests takes none of it.
struct RunInput {
  std::string input;
  std::optional<std::string> expected;
  std::optional<std::int64_t> sample;  ///< whose arguments and files it gets, counted from 1
};

/// The submission is on the disk when this returns.
Id submit(RequestContext& context, const SubmitRequest& sent);
Id start_run(RequestContext& context, const SubmitRequest& sent, const RunInput& given);

/// From the fields `user`, `problem`, `assignment`, `verdict` and `before`. A student gets only
/// their own and their teams', and an assistant none of an instructor's.
SubmissionFilter filter_in(RequestContext& context, const Form& form);

/// Throws a HttpError if `throttle` has nothing left for this user.
void limit_rate(const RequestContext& context, Throttle& throttle);

}  // namespace grader::server
