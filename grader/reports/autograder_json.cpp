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
  fields["tests"] = array_of(card.problems, [&](const ScoredProblem& problem) {
    Json test{{"name", printable_line(problem.id)},
              {"status", has_passed(problem) ? "passed" : "failed"}};
    if (card.total && problem.points)
      test.update({{"score", number_of(problem.points)}, {"max_score", number_of(problem.full)}});
    test.update({{"output", card.text_of(problem, locale)},
                 {"output_format", "text"},
                 {"visibility", "visible"}});
    return test;
  });
  return dumped(fields);
}

std::string to_classroom50(const Scorecard& card, Locale locale, Moment now,
                           const std::function<std::string(const char*)>& variable) {
  if (!card.total) return document({{"error", overall_text(card, locale)}});
  std::int64_t score = 0;
  std::int64_t full = 0;
  const Json tests = array_of(card.problems, [&](const ScoredProblem& problem) {
    const std::int64_t points = whole_points(problem.points.value_or(Points{}));
    score += points;
    full += whole_points(problem.full);
    return Json{{"test-name", problem.id},
                {"passed", has_passed(problem)},
                {"score", points},
                {"max-score", whole_points(problem.full)},
                {"output", card.text_of(problem, locale)}};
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
