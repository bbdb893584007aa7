#pragma once

#include "languages/family.hpp"

namespace grader::cpp {

Explaining c_hints();
Explaining cpp_hints();

}  // namespace grader::cpp
