#include "server/worker/outcome_checks.hpp"

#include "judge/result_codec.hpp"
#include "report/json_parts.hpp"

namespace grader::server {
namespace {

void require_sound(bool holds) {
  if (!holds) throw InputError(tr("the result is damaged", "결과가 손상되었습니다"));
}

template <typename Enum>
void require_up_to(Enum value, Enum last) {
  require_sound(value >= Enum{} && value <= last);
}

void check_picture(const input::GraphPicture& graph) {
  constexpr std::size_t most_parts = 100;
  require_sound(graph.vertices <= most_parts && graph.edges.size() <= most_parts &&
                graph.root < std::max<std::size_t>(graph.vertices, 1));
  for (const auto& edge : graph.edges) require_sound(std::max(edge.from, edge.to) < graph.vertices);
}

void check_picture(const input::GridPicture& grid) {
  for (const auto& row : grid.rows) {
    for (const auto& cell : row) require_up_to(cell.kind, input::GridPicture::Cell::Kind::marked);
  }
}

}  // namespace

Result checked_result(const std::string& encoded) {
  std::optional<Result> decoded = decode_result(encoded);
  require_sound(decoded.has_value());
  Result result = std::move(decoded).value();
  require_up_to(result.verdict, Verdict::je);
  for (const TestResult& test : result.tests) require_up_to(test.verdict, Verdict::skipped);
  for (const SubtaskResult& one : result.subtasks) require_up_to(one.verdict, Verdict::skipped);
  require_sound(result.failed_test ? result.failed_test < result.tests.size() : !result.failure);
  require_sound(std::isfinite(result.points) && !std::isnan(result.best_points));
  if (result.failure) require_up_to(result.failure->outcome, Outcome::disk);
  if (const Counterexample* found = result.counterexample()) {
    require_up_to(found->verdict, Verdict::skipped);
    for (const input::Picture& picture : found->pictures)
      std::visit([](const auto& kind) { check_picture(kind); }, picture);
  }
  return result;
}

void check_run_json(const std::string& json) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    require_sound(depth <= 4);
    return true;
  };
  require_sound(Json::parse(json, is_shallow, false).is_object());
}

}  // namespace grader::server
