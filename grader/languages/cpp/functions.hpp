#pragma once

#include "languages/family.hpp"

namespace grader::cpp {

std::string c_type_name(Type type);

/// The type in C++. `qualifier` goes before the library's names.
std::string type_name(Type type, const std::string& qualifier = "");

Functions c_functions();
Functions cpp_functions();

}  // namespace grader::cpp
