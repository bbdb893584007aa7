#pragma once

#include "languages/program.hpp"

namespace grader::python {

/// A library is a package that this Python has, its user, or the active virtual environment.
void link_libraries(Recipe& recipe, const Cache& cache, const std::stop_token& stop);

}  // namespace grader::python
