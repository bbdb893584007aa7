#pragma once

// The one quantity by which inputs of a description are called small or large.

#include "input/description.hpp"

namespace grader::input {

struct MainSize {
  Slot slot = 0;
  Message name;
  Span span;
  bool alone = true;  ///< no other size varies
};

/// The first of its larger sizes or, where it has none, of its whole numbers.
std::optional<MainSize> main_size_of(const Description& description);

/// The greatest value of that variable in a valid input.
std::int64_t size_in(const Description& description, Slot slot, std::string_view text);

}  // namespace grader::input
