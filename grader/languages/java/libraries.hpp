#pragma once

#include "languages/program.hpp"

namespace grader::java {

/// A library NAME is the installed NAME.jar. The jars among the program's data are used too.
void link_libraries(Recipe& recipe, const Cache& cache, const std::stop_token& stop);

}  // namespace grader::java
