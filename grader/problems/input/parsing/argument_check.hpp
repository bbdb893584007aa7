#pragma once

#include "problems/input/parsing/declarations.hpp"
#include "problems/input/parsing/parse.hpp"

namespace grader::input {

/// Checks that `element` describes the arguments from `first` on, and returns the position of the
/// next. Throws InputError at `where`.
std::size_t check_arguments(const Node& where, const Element& element,
                            const std::vector<Argument>& arguments, std::size_t first,
                            const Declarations& declared);

}  // namespace grader::input
