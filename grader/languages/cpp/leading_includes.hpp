#pragma once

#include <string_view>

#include "support/base/text.hpp"

namespace grader::cpp {

bool is_standard_header(std::string_view name);

/// The standard headers that a C++ source includes before it has anything else but comments, sorted
/// and without repeats. Nothing of the author's can have changed what those mean, and their order
/// does not matter. It stops early wherever it is unsure.
Strings leading_includes(std::string_view source);

}  // namespace grader::cpp
