#pragma once

#include "languages/family.hpp"

namespace grader::java {

/// What the JVM prints, whichever language it runs.
Trace read_trace(Lines lines, const Submission& submission);

Explaining hints();

}  // namespace grader::java
