#include "embedded/result_html.hpp"

#include "reports/drawing.hpp"
#include "reports/html.hpp"
#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_shown = 20'000;

std::string shown(const Excerpt& excerpt) {
  return shorten(excerpt.text, longest_shown) + (excerpt.complete ? "" : "…");
}

/// The counterexample, or else the test that failed if that is revealed.
std::optional<Fields> example_of(const Result& result, Locale locale) {
  Fields fields(locale);
  if (const Counterexample* found = result.counterexample()) {
    return fields.flag("smallest", true)
        .set("message", found->message)
        .set("input", found->input)
        .set("svg", found->pictures.empty() ? "" : to_svg(found->pictures, locale))
        .flag("outputs", found->verdict == Verdict::wa && !found->interactive)
        .flag("checked", found->checked)
        .set("expected", shown(found->expected))
        .set("actual", shown(found->actual))
        .set("errors", trim_end(found->errors));
  }
  if (!result.failure) return std::nullopt;
  const Failure& failure = *result.failure;
  return fields.set("input", shown(failure.input))
      .flag("outputs", (result.verdict == Verdict::wa || result.verdict == Verdict::je) &&
                           !failure.interactive)
      .set("expected", shown(failure.expected))
      .set("actual", shown(failure.actual))
      .set("errors", trim_end(failure.errors));
}

std::optional<Fields> crash_of(const Result& result, Locale locale) {
  if (!result.explanation || !result.explanation->crash) return std::nullopt;
  const Crash& crash = *result.explanation->crash;
  Fields fields(locale);
  return fields.set("message", crash.message)
      .set("place", fmt::format("{}:{}", crash.file, crash.line))
      .set("source", crash.source);
}

Fields result_fields(const Result& result, Locale locale) {
  std::vector<Fields> tests;
  constexpr std::size_t most_failures = 5;
  std::vector<Fields> failed;
  std::vector<Fields> further;
  std::size_t passed = 0;
  for (const TestResult& test : result.tests) {
    const bool has_failed = test.verdict != Verdict::ac && test.verdict != Verdict::skipped;
    passed += test.verdict == Verdict::ac ? 1 : 0;
    Fields& fields = tests.emplace_back(locale);
    fields.set("test", test.name)
        .set("verdict", to_string(test.verdict))
        .set("tone", tone_class(test.verdict))
        .set("sign", has_failed ? "✗" : (test.verdict == Verdict::ac ? "✓" : "·"))
        .set("message", test.message);
    if (test.worth) {
      fields.set("points", points_text(test))
          .flag("hidden", test.is_hidden)
          .set("place", test.line > 0 ? fmt::format("{}:{}", test.file, test.line) : "");
    }
    if (has_failed) (failed.size() < most_failures ? failed : further).push_back(fields);
  }
  std::vector<Fields> subtasks;
  for (const SubtaskResult& subtask : result.subtasks) {
    subtasks.emplace_back(locale)
        .set("subtask", subtask.name)
        .set("verdict", name_of(subtask.verdict))
        .set("tone", tone_class(subtask.verdict))
        .set("score", std::isfinite(subtask.points)
                          ? fmt::format("{} / {}", subtask.score, subtask.points)
                          : fmt::format("{}", subtask.score));
  }
  const bool has_run = passed + failed.size() > 0;
  const bool has_growth = result.explanation && result.explanation->growth;
  Fields fields(locale);
  std::vector<Message> warnings;
  for (const Warning& warning : result.warnings) warnings.push_back(warning.text());
  return fields
      .set("usage",
           !has_run ? Message{}
                    : tr("{} of {} tests passed · {} of {} · {} of {}", passed, result.tests.size(),
                         to_string(result.time()), to_string(result.time_limit),
                         to_string(result.memory()), to_string(result.memory_limit)))
      .set("tests", has_run ? tests : std::vector<Fields>{})
      .set("rows", has_run && result.has_unit_tests() ? tests : std::vector<Fields>{})
      .set("failed", result.has_unit_tests() ? std::vector<Fields>{} : failed)
      .set("further", result.has_unit_tests() ? std::vector<Fields>{} : further)
      .set("further_count", further.size())
      .set("subtasks", has_run && result.score() ? subtasks : std::vector<Fields>{})
      .set("example", example_of(result, locale))
      .set("crash", crash_of(result, locale))
      .set("growth", has_growth ? result.explanation->growth->message : Message{})
      .set("compiler",
           result.verdict == Verdict::ac ? "" : shorten(result.compile_output, longest_shown))
      .set("advice", result.all_notes())
      .set("warnings", warnings)
      .exact("hints", result.diagnosis ? diagnosis_html(*result.diagnosis, locale) : "");
}

}  // namespace

std::string result_html(const Result& result, Locale locale) {
  return result_fields(result, locale).fragment(embedded::result_html);
}

}  // namespace grader
