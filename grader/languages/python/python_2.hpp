#pragma once

#include <string_view>

namespace grader::python {

/// Whether `source` has a `print` statement, or counts on a built-in that Python 3 lacks. One that
/// looks written for both versions does not.
bool needs_python_2(std::string_view source);

}  // namespace grader::python
