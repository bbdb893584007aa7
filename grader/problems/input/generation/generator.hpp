#pragma once

#include <map>
#include <tuple>

#include "problems/input/description/round_count.hpp"
#include "problems/input/generation/making.hpp"

namespace grader::input {

/// A repeat, by the slot of its count, and the style's scale and shortfall if they bear on a round.
using RepeatStyle = std::tuple<VariableIndex, std::int64_t, std::int64_t>;

/// What the attempts at one input have learnt of its distinct repeats.
struct Experience {
  RoundCounter counter;
  std::int64_t wasted_draws = 0;                      ///< by attempts that were not patient
  std::map<RepeatStyle, std::int64_t> most_found{};   ///< before they were given up as too costly
  std::map<VariableIndex, std::int64_t> far_short{};  ///< likewise, and whatever the style
  bool last_resort = false;
};

/// One attempt: writes each element to the printer, with no regard to conditions on lists. Throws
/// DeadEnd, and InputError for an input that is too large.
void write_elements(Making& making, Experience& experience);

}  // namespace grader::input
