#include "server/worker/outcome_checks.hpp"

#include "judging/judge/result_codec.hpp"
#include "reports/json_parts.hpp"
#include "server/store/execution.hpp"

namespace grader::server {
namespace {

void require_sound(bool holds) {
  if (!holds) throw InputError(tr("the result is damaged"));
}

void check_picture(const input::GraphPicture& graph) {
  constexpr std::size_t most_parts = 100;
  require_sound(graph.vertices <= most_parts && graph.edges.size() <= most_parts &&
                graph.root < std::max<std::size_t>(graph.vertices, 1));
  for (const auto& edge : graph.edges) require_sound(std::max(edge.from, edge.to) < graph.vertices);
}

}  // namespace

Result checked_result(const std::string& encoded) {
  std::optional<Result> decoded = decode_result(encoded);
  require_sound(decoded.has_value());
  Result result = std::move(decoded).value();
  require_sound(result.verdict != Verdict::skipped);
  require_sound(result.failed_test ? result.failed_test < result.tests.size() : !result.failure);
  require_sound(std::isfinite(result.points) && !std::isnan(result.best_points));
  for (const TestResult& test : result.tests) {
    require_sound(test.worth.has_value() == result.has_unit_tests());
    require_sound(!test.worth || std::isfinite(*test.worth + test.points.value_or(0)));
  }
  if (const Counterexample* found = result.counterexample()) {
    for (const input::Picture& picture : found->pictures) {
      if (const auto* graph = std::get_if<input::GraphPicture>(&picture)) check_picture(*graph);
    }
  }
  return result;
}

void check_execution_result(const std::string& record) {
  try {
    from_record<ExecutionResult>(record);
  } catch (const RecordError&) {
    require_sound(false);
  }
}

void check_run_json(const std::string& json) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    require_sound(depth <= 4);
    return true;
  };
  require_sound(Json::parse(json, is_shallow, false).is_object());
}

}  // namespace grader::server
