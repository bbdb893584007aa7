#include "problems/model/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace grader {

double Tally::total(const std::vector<double>& scores) const {
  if (scores.empty()) return 0;
  if (score == Score::least) return *std::min_element(scores.begin(), scores.end());
  if (score == Score::most) return *std::max_element(scores.begin(), scores.end());
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return score == Score::mean ? sum / static_cast<double>(scores.size()) : sum;
}

double rounded_score(double score) {
  constexpr double places = 1e6;
  return std::abs(score) < 1e9 ? std::round(score * places) / places : score;
}

}  // namespace grader
