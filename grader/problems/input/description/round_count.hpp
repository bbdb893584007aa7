#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// Finds out, without drawing any, that a distinct repeat has too few different rounds.
class RoundCounter {
 public:
  /// The description must outlive it.
  explicit RoundCounter(const Description& description) : description_(description) {}

  struct Shortage {
    std::int64_t most;  ///< the different rounds cannot exceed this
    Message rule;
  };

  /// Empty if it cannot be shown in a few steps for each round wanted. `scope` holds what was
  /// chosen before the repeat.
  std::optional<Shortage> shortage(const Repeat& repeat, Scope scope, std::int64_t wanted);

 private:
  const Description& description_;
  std::map<std::vector<Quantity>, std::int64_t> counted_;   ///< by all that a count depends on
  std::map<std::vector<Quantity>, std::int64_t> sufficed_;  ///< the most that was not found short
};

}  // namespace grader::input
