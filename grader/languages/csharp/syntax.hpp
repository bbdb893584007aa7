#pragma once

#include "languages/syntax.hpp"

namespace grader::csharp {

Syntax syntax();

/// Whether a file has a `Main`, or statements outside any class.
bool starts_program(const std::vector<Token>& tokens);

/// Whether the word at `i` is the name in a method's definition, be its body a block or after `=>`.
bool names_method(const TokenView& at, std::size_t i);

/// Whether `static` comes before that name in its definition.
bool is_static(const TokenView& at, std::size_t name);

}  // namespace grader::csharp
