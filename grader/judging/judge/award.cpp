#include "judging/judge/award.hpp"

#include <cmath>

#include "sandbox/bundle.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

JudgeError breach(const Message& what) {
  return JudgeError(tr("the problem's checker {}", what));
}

double number_in(std::string_view text, const std::string& where, double least, double most) {
  const auto number = parse_number(trim(text));
  if (!number) {
    throw breach(tr("put '{}' in {}, which is not a number",
                    printable_line(shorten(trim(text), 40)), where));
  }
  if (*number >= least && rounded_score(*number) <= rounded_score(most)) return *number;
  throw breach(tr("put {} in {}, which must be from {} to {}", *number, where, least, most));
}

}  // namespace

std::optional<double> points_in_feedback(const Blob& feedback, bool accepted,
                                         const TestRules& rules) {
  constexpr std::int64_t longest = 1000;
  if (rules.award == Award::ignored) return std::nullopt;
  const std::optional<Blob> score = extract(feedback, "score.txt");
  const JudgeError missing = breach(tr("wrote no score.txt, which this test needs"));
  if (rules.award == Award::optional || rules.award == Award::required) {
    if (accepted && score)
      return number_in(score->read(0, longest), "score.txt", -HUGE_VAL, HUGE_VAL);
    if (accepted && rules.award == Award::required) throw JudgeError(missing);
    return std::nullopt;
  }
  const std::optional<Blob> multiplier = extract(feedback, "score_multiplier.txt");
  if ((score || multiplier) && (!accepted || rules.award == Award::forbidden)) {
    throw breach(tr("wrote a score for a test that is rejected, or that is only passed or failed"));
  }
  if (score && multiplier) {
    throw breach(tr("wrote both score.txt and score_multiplier.txt"));
  }
  if (score) return number_in(score->read(0, longest), "score.txt", 0, rules.points);
  if (accepted && std::isinf(rules.points)) throw JudgeError(missing);
  if (!multiplier) return std::nullopt;
  return rules.points * number_in(multiplier->read(0, longest), "score_multiplier.txt", 0, 1);
}

double share_in_feedback(const Blob& feedback, bool accepted, const TestRules& rules) {
  constexpr std::int64_t longest = 1000;
  const std::optional<Blob> score = extract(feedback, "score.txt");
  const std::optional<Blob> multiplier = extract(feedback, "score_multiplier.txt");
  if (score && multiplier) throw breach(tr("wrote both score.txt and score_multiplier.txt"));
  double share = accepted ? 1 : 0;
  if (score)
    share = number_in(score->read(0, longest), "score.txt", 0, rules.full_marks) / rules.full_marks;
  if (multiplier) share = number_in(multiplier->read(0, longest), "score_multiplier.txt", 0, 1);
  if (accepted || share == 0) return share;
  throw breach(tr("wrote a score for a test that is rejected, or that is only passed or failed"));
}

std::optional<TestlibPoints> points_in_testlib(std::string_view said, const TestRules& rules) {
  if (said.starts_with("partially correct (")) {
    throw breach(tr("says 'partially correct', which is not supported; give points with quitp"));
  }
  const Strings words = split_words(said.substr(0, 100));
  if (words.size() < 2 || words[0] != "points") return std::nullopt;
  if (rules.award == Award::points) {
    // A checker need not know that a test, such as a sample, is worth nothing.
    const double given =
        number_in(words[1], "points", 0, rules.points > 0 ? rules.points : HUGE_VAL);
    return TestlibPoints{std::min(given, rules.points),
                         given > 0 && rounded_score(given) >= rounded_score(rules.points)};
  }
  if (rules.award == Award::percent || rules.award == Award::share) {
    const double most = rules.award == Award::share ? rules.full_marks : 100;
    const double given = number_in(words[1], "points", 0, most);
    return TestlibPoints{rules.points * given / most, rounded_score(given) >= rounded_score(most)};
  }
  throw breach(tr("gives points, but this problem's tests have none"));
}

}  // namespace grader
