#pragma once

#include "languages/submission.hpp"

namespace grader::java {

/// An IDE puts a student's classes in a package of its choice. Where the provided files are in none
/// and no file names it, this blanks that line, so that they find the classes.
void drop_own_package(std::initializer_list<std::vector<SourceFile>*> groups);

}  // namespace grader::java
