#pragma once

#include <string_view>

#include "support/base/text.hpp"

namespace grader::cpp {

bool is_standard_header(std::string_view name);

/// How a C++ source begins, apart from comments and Visual Studio's pragmas.
struct Preamble {
  Strings macros{};       ///< the names that it defines before any header
  std::string pragmas{};  ///< its lines for GCC's optimiser before any header
  Strings headers{};      ///< the standard ones that come next, sorted and without repeats

  /// A source with these pragmas and headers.
  std::string text() const;
};

/// It stops early wherever it is unsure.
Preamble preamble_of(std::string_view source);

}  // namespace grader::cpp
