#pragma once

#include "languages/binding.hpp"

namespace grader::cpp {

/// Gives each array the parameters that tell its sizes, as Programmers or LeetCode has them, and
/// makes functions such as `minStackPush` the methods of their class.
void adapt_c_functions(Definitions& definitions, const Signature& signature);

/// What the functions of a class start with: `minStack` for MinStack.
std::string c_prefix(const std::string& class_name);

/// Lines that include the library's headers which the source uses and LeetCode would supply.
std::string implicit_c_includes(const std::string& source, const FunctionBinding& binding);

}  // namespace grader::cpp
