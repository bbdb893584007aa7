#include "server/worker/job_spec.hpp"

#include "judging/judge/own_run.hpp"
#include "judging/judge/result_codec.hpp"
#include "reports/json.hpp"

namespace grader::server {

JobOutcome failed_outcome(const JobSpec& spec, const Message& why) {
  if (adds_to_result(spec.kind)) return {};
  if (spec.execution)
    return {to_record(ExecutionResult{.is_judge_error = true, .message = why.en})};
  if (spec.kind == JobKind::run) {
    RunView view;
    view.verdict = Verdict::je;
    view.message = why;
    return {to_json(view, spec.locale)};
  }
  Result result;
  result.problem = spec.problem;
  result.file = spec.source.files.front().name;
  result.language = result.language_name = spec.source.language;
  result.notes = {why};
  return {.result = encode_result(result),
          .version = spec.version,
          .rules = spec.rules.digest(),
          .feedback = Reveal::everything};
}

}  // namespace grader::server
