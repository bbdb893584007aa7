
#include "reports/json.hpp"
#include "reports/json_parts.hpp"

namespace grader {
namespace {

Json check_fields(const Check& check, Locale locale) {
  return {{"id", check.id},
          {"status", to_string(check.status)},
          {"message", check.summary.in(locale)},
          {"details", messages(check.details, locale)}};
}

Json solution_fields(const SolutionRow& row, Locale locale) {
  return {{"name", row.name},
          {"expected", row.expected},
          {"verdict", to_string(row.verdict)},
          {"as_expected", row.as_expected},
          {"score", row.verdict == Verdict::je ? Json() : score_value(row.score)},
          {"time_ms", millis(row.time())},
          {"message", row.message.in(locale)},
          {"tests",
           array_of(row.tests, [](const TestResult& test) { return to_string(test.verdict); })}};
}

Json time_fields(const TimeAdvice& advice) {
  const bool has_slow = !advice.fastest_too_slow.empty();
  return {{"current_ms", millis(advice.current)},
          {"proposed_ms", advice.proposed ? Json(millis(*advice.proposed)) : Json()},
          {"slowest_accepted", advice.slowest_accepted},
          {"slowest_accepted_ms", millis(advice.slowest_accepted_time)},
          {"fastest_too_slow", or_null(advice.fastest_too_slow)},
          {"fastest_too_slow_ms", has_slow ? Json(millis(advice.fastest_too_slow_time)) : Json()},
          {"fastest_too_slow_was_stopped", advice.cut_short}};
}

Json verification_fields(const Verification& report, Locale locale) {
  return {{"problem", report.problem},
          {"passed", report.passed()},
          {"checks", array_of(report.checks,
                              [&](const Check& check) { return check_fields(check, locale); })},
          {"tests", report.tests},
          {"submissions",
           array_of(report.solutions,
                    [&](const SolutionRow& row) { return solution_fields(row, locale); })},
          {"time_limit", report.time ? time_fields(*report.time) : Json()},
          {"runs_done", report.runs_done},
          {"runs_reused", report.runs_reused}};
}

}  // namespace

std::string to_json(const VerifyView& view, Locale locale) {
  return document(
      {{"passed", view.passed()},
       {"problems",
        array_of(view.problems, [&](const auto& one) { return verification_fields(one, locale); })},
       {"unreadable", messages(view.unreadable, locale)}});
}

std::string to_json(const Strengthening& result, Locale locale) {
  const auto rate = [&](int killed) {
    return result.tried() == 0 ? Json() : Json(1.0 * killed / result.tried());
  };
  const auto mutant_fields = [](const MutantReport& mutant) {
    return Json{{"file", mutant.file},
                {"line", mutant.line},
                {"kind", mutant.kind},
                {"before", mutant.before},
                {"after", mutant.after},
                {"inputs_tried", mutant.inputs_tried},
                {"killed_by", mutant.killer ? Json(*mutant.killer) : Json()}};
  };
  const auto killer_fields = [](const Killer& killer) {
    return Json{{"input", killer.input}, {"file", or_null(killer.file)}};
  };
  return document({{"problem", result.problem},
                   {"mutants", result.tried()},
                   {"killed_before", result.killed},
                   {"killed_after", result.killed_after()},
                   {"kill_rate_before", rate(result.killed)},
                   {"kill_rate_after", rate(result.killed_after())},
                   {"discarded", result.discarded},
                   {"not_tried", result.not_tried},
                   {"searched", result.searched},
                   {"survivors", array_of(result.survivors, mutant_fields)},
                   {"new_tests", array_of(result.killers, killer_fields)},
                   {"faults", messages(result.faults, locale)}});
}

std::string to_json(const Written& written, Locale /*locale*/) {
  return document(
      {{"folder", written.folder.string()}, {"created", written.created}, {"kept", written.kept}});
}

std::string to_json(const std::vector<InputView>& inputs, Locale locale) {
  const auto fields = [&](const InputView& view) {
    const auto& violation = view.violation;
    return Json{
        {"file", view.file},
        {"valid", view.valid()},
        {"line", violation ? Json(violation->line) : Json()},
        {"column", violation ? Json(violation->column) : Json()},
        {"message", (violation ? violation->rule : view.objection.value_or(Message{})).in(locale)}};
  };
  return document(
      {{"valid", std::all_of(inputs.begin(), inputs.end(), std::mem_fn(&InputView::valid))},
       {"inputs", array_of(inputs, fields)}});
}

}  // namespace grader
