// Whether a problem's tests come near the bounds that it states.

#include <algorithm>
#include <ranges>

#include "problems/input/shrinking/size.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {
namespace {

bool is_made_at_full_size(const Test& test, const Problem& problem) {
  const auto* described = std::get_if<DescribedInput>(&test.input);
  return described != nullptr && described->description == problem.description &&
         described->style->scale == input::unlimited_scale;
}

/// Near is half of the bound. Where sizes compete, as in n × m ≤ 10⁶, a full input may have none of
/// them near its own bound, but then it is long.
std::optional<bool> is_near_bounds(const input::Description& description,
                                   const std::vector<input::MainSize>& sizes,
                                   const std::string& text) {
  if (input::validate(description, text).violation) return std::nullopt;
  const bool are_sizes =
      description.variables[sizes.front().slot].role == input::Variable::Role::size;
  const auto is_near = [&](const input::MainSize& size) {
    const std::int64_t near = size.span.high - size.span.high / 2;
    const bool competes = are_sizes && description.variables[size.slot].traded;
    return (competes && std::ssize(text) >= near) ||
           input::size_in(description, size.slot, text) >= near;
  };
  return are_sizes ? std::ranges::all_of(sizes, is_near) : std::ranges::any_of(sizes, is_near);
}

}  // namespace

bool is_full_size(const input::Description& description, const std::string& text) {
  const std::vector<input::MainSize> sizes = input::main_sizes_of(description);
  return sizes.empty() || is_near_bounds(description, sizes, text) == true;
}

std::optional<bool> TestSet::has_full_size(bool samples_only, const std::stop_token& stop) {
  if (!problem_.description) return std::nullopt;
  return full_size_.get(samples_only ? "samples" : "all", [&]() -> std::optional<bool> {
    const std::vector<input::MainSize> sizes = input::main_sizes_of(*problem_.description);
    const auto is_full = [&](const Test& test) { return is_made_at_full_size(test, problem_); };
    if (sizes.empty() || (!samples_only && std::ranges::any_of(problem_.tests, is_full)))
      return true;
    std::optional<bool> found = false;
    // The largest tests mostly come last.
    for (const Test& test : std::views::reverse(problem_.tests)) {
      if (samples_only && !test.sample) continue;
      const auto is_near =
          is_near_bounds(*problem_.description, sizes, input_of(test, stop).text());
      if (is_near == true) return true;
      if (!is_near) found.reset();
    }
    return found;
  });
}

}  // namespace grader
