#pragma once

#include "languages/program.hpp"

namespace grader::cpp {

/// A library NAME is the installed libNAME.a.
void link_libraries(Recipe& recipe, const Cache& cache, const std::stop_token& stop);

}  // namespace grader::cpp
