// Gradescope's results.json and Classroom 50's result.json.

#include "reports/ci.hpp"
#include "reports/json_parts.hpp"
#include "reports/text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

bool has_passed(const ScoredProblem& problem) {
  return problem.result && problem.result->verdict == Verdict::ac;
}

struct AutograderRow {
  std::string name;
  bool passed = false;
  std::optional<Points> points;
  Points full;
  std::string output;
  bool is_hidden = false;
};

AutograderRow row_of_test(const ScoredTest& scored, const std::string& problem, Locale locale) {
  const TestResult& test = *scored.test;
  const bool passed = test.verdict == Verdict::ac;
  Page page({locale});
  if (!passed) page.line(name_of(test.verdict));
  if (test.line > 0) page.line(fmt::format("{}:{}", test.file, test.line));
  if (!test.message.empty()) page.line(test.message);
  const std::string suffix = test.is_hidden ? " (" + tr("hidden").in(locale) + ")" : "";
  return {problem + ": " + test.name + suffix,
          passed,
          scored.points,
          scored.full,
          page.text(),
          test.is_hidden};
}

/// One for each unit test, and one for each problem that has none. Any other problem gets a row
/// only for its notes, and for points that no test of this attempt accounts for.
std::vector<AutograderRow> rows_of(const Scorecard& card, Points step, Locale locale) {
  std::vector<AutograderRow> rows;
  for (const ScoredProblem& problem : card.problems) {
    if (!problem.has_rows()) {
      rows.push_back({problem.id, has_passed(problem), problem.points, problem.full,
                      card.text_of(problem, locale)});
      continue;
    }
    Points rest{problem.points.value_or(Points{}).share(1, step.hundredths).hundredths *
                step.hundredths};
    for (const ScoredTest& scored : scored_tests(problem, step)) {
      rows.push_back(row_of_test(scored, problem.id, locale));
      rest.hundredths -= scored.points.hundredths;
    }
    Page notes({locale});
    add_notes(notes, problem.result->all_notes());
    add_notes(notes, problem.notes);
    if (rest > Points{} || !notes.text().empty())
      rows.push_back({problem.id, has_passed(problem), rest, {}, notes.text()});
  }
  return rows;
}

std::int64_t whole_points(Points points) {
  return points.share(1, 100).hundredths;
}

std::string overall_text(const Scorecard& card, Locale locale) {
  Page page({locale});
  if (!card.total) {
    page.line(tr("The judge failed, so there is no score. This is not a fault of the submission."));
  }
  add_notes(page, card.notes);
  return page.text();
}

std::string dumped(const Json& fields) {
  return fields.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string to_gradescope(const Scorecard& card, Locale locale) {
  Json fields = Json::object();
  if (card.total) fields["score"] = number_of(card.total);
  fields["output"] = overall_text(card, locale);
  // The usual format for the top's output renders HTML.
  for (const char* format : {"output_format", "test_output_format", "test_name_format"})
    fields[format] = "text";
  fields["stdout_visibility"] = "hidden";
  fields["tests"] = array_of(rows_of(card, {1}, locale), [&](const AutograderRow& row) {
    Json test{{"name", printable_line(row.name)}, {"status", row.passed ? "passed" : "failed"}};
    if (card.total && row.points)
      test.update({{"score", number_of(row.points)}, {"max_score", number_of(row.full)}});
    // A result holds only what its student may see. Gradescope would hide the total with a row.
    test.update({{"output", row.output}, {"output_format", "text"}, {"visibility", "visible"}});
    if (row.is_hidden) test["tags"] = Json::array({"hidden"});
    return test;
  });
  return dumped(fields);
}

std::string to_classroom50(const Scorecard& card, Locale locale, Moment now,
                           const std::function<std::string(const char*)>& variable) {
  if (!card.total) return document({{"error", overall_text(card, locale)}});
  std::int64_t score = 0;
  std::int64_t full = 0;
  const Json tests = array_of(rows_of(card, Points::of(1), locale), [&](const AutograderRow& row) {
    const std::int64_t points = whole_points(row.points.value_or(Points{}));
    score += points;
    full += whole_points(row.full);
    return Json{{"test-name", row.name},
                {"passed", row.passed},
                {"score", points},
                {"max-score", whole_points(row.full)},
                {"output", row.output}};
  });
  const std::string review = variable("REVIEW_URL");
  return dumped({{"schema", "classroom50/result/v1"},
                 {"classroom", variable("CLASSROOM")},
                 {"assignment", variable("ASSIGNMENT")},
                 {"submission", variable("SUBMISSION_TAG")},
                 {"commit", variable("COMMIT_URL")},
                 {"release", variable("RELEASE_URL")},
                 {"review", review.empty() ? variable("COMMIT_URL") : review},
                 {"datetime", to_iso(now, "")},
                 {"score", score},
                 {"max-score", full},
                 {"tests", tests}});
}

}  // namespace grader
