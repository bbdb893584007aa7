#pragma once

#include "course/grading/assignment.hpp"

namespace grader {

/// The Debian packages that judging the task takes besides a C++ compiler and Python, as
/// scripts/packages.sh takes them.
Strings needed_packages(const Task& task);

}  // namespace grader
