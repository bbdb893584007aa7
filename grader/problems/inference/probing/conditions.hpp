#pragma once

#include <set>

#include "problems/inference/probing/formula.hpp"

namespace grader::probing {

/// The validator compares something that no formula gives with a constant.
struct Limit {
  std::string sign;
  Wide bound = 0;

  auto operator<=>(const Limit&) const = default;
};

/// What the two sides of the validator's comparisons show.
struct Conditions {
  std::vector<Change> certain;   ///< ranges, `require`s and totals that it checks every time
  std::vector<Change> possible;  ///< those that it checks only in some cases
  std::set<Limit> limits;
};

Conditions conditions_of(const Folding& folding, const History& history);

}  // namespace grader::probing
