#pragma once

#include <vector>

namespace grader {

/// How a group's tests, and the groups inside it, make its result.
struct Tally {
  enum class Score { all_or_nothing, sum, least, most, mean };
  enum class Passes { every, any, always };  ///< how many of its items must pass

  Score score = Score::all_or_nothing;
  Passes passes = Passes::every;
  bool stops = true;   ///< at the first item that does not pass
  bool worst = false;  ///< its verdict is that of its gravest failure, and not of its first

  /// Of its items' scores; 0 if there are none. Not for `all_or_nothing`.
  double total(const std::vector<double>& scores) const;
};

/// What a checker may say of a test's points.
enum class Award {
  ignored,
  forbidden,  ///< a score file is a judge error
  optional,   ///< score.txt
  required,
  bounded,  ///< score.txt or score_multiplier.txt, up to the test's points
  points,   ///< testlib's `points`
  percent,  ///< likewise, in hundredths of the test's points
  share,    ///< either protocol's, out of the rules' `full_marks`; only all of them pass
};

/// Without the noise of binary fractions, so that thirds of 100 add up to 100.
double rounded_score(double score);

}  // namespace grader
