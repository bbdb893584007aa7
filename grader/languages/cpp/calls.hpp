#pragma once

#include "languages/binding.hpp"

namespace grader::cpp {

void add_c_driver(Layout& layout, const FunctionBinding& binding);
void add_cpp_driver(Layout& layout, const FunctionBinding& binding);

}  // namespace grader::cpp
