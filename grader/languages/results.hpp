#pragma once

#include "languages/program.hpp"

namespace grader {

/// What a function's driver wrote, as the value to compare with `answer`, which may be empty. The
/// answer lends only its length, and only to an array from C whose own cannot be told. Throws
/// InputError if that is needed and there is none.
Blob function_result(const Blob& returned, const Blob& answer, const Recipe& recipe);

}  // namespace grader
