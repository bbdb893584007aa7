#pragma once

// The one quantity by which inputs of a description are called small or large.

#include "problems/input/description/description.hpp"

namespace grader::input {

struct MainSize {
  VariableIndex slot = 0;
  Message name;
  Span span;
  bool alone = true;  ///< no other size varies
};

/// Its larger sizes or, where it has no size, its larger whole numbers.
std::vector<MainSize> main_sizes_of(const Description& description);

/// The first of those.
std::optional<MainSize> main_size_of(const Description& description);

/// The greatest value of that variable in a valid input.
std::int64_t size_in(const Description& description, VariableIndex slot, std::string_view text);

}  // namespace grader::input
