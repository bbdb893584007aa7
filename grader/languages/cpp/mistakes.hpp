#pragma once

#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {

/// For C and C++ alike.
const Rules& c_rules();

// Parts of that table.

Rules c_format_rules();
Rules c_memory_rules();
Rules c_reading_rules();
Rules c_syntax_rules();

/// Faults that are worth a word even in a program that passes.
Rules c_warning_rules();

}  // namespace grader::mistakes
