#pragma once

#include "problems/input/validation/reading.hpp"

namespace grader::input {

/// Keeps what the rounds of one repeat read, and checks the rules about all of them together.
class Columns {
 public:
  Columns(const Repeat& repeat, Reading& reading);

  /// For the round that was just read from `start` on.
  void add_round(std::size_t start);

  void finish();

 private:
  using SortValues = std::vector<std::vector<std::int64_t>>;

  bool precedes(const SortValues& left, const SortValues& right) const;
  void check_order(Excerpt round);

  const Repeat& repeat_;
  Reading& reading_;
  std::vector<SortValues> keys_;  ///< of every round while mending, and otherwise of the last
  std::vector<Excerpt> rounds_;
};

}  // namespace grader::input
