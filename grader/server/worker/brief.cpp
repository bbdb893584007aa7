#include "server/worker/brief.hpp"

#include "judge/own_run.hpp"
#include "judge/result_codec.hpp"
#include "report/json.hpp"

namespace grader::server {

Findings failed_findings(const Brief& brief, const Message& why) {
  if (brief.kind == JobKind::explain) return {};
  if (brief.kind == JobKind::run) {
    RunView view;
    view.verdict = Verdict::je;
    view.message = why;
    return {to_json(view, brief.locale)};
  }
  const auto& [version, terms, source] = brief.order;
  Result result;
  result.problem = brief.problem;
  result.file = source.files.front().name;
  result.language = result.language_name = source.language;
  result.notes = {why};
  return {encode_result(result), false, version, terms.rules(), Reveal::everything};
}

}  // namespace grader::server
