#pragma once

#include "support/base/blob.hpp"

namespace grader {

/// A copy without the spaces, tabs and carriage returns that end each line, and without the line
/// feeds that then end the text.
Blob without_trailing_blanks(const Blob& text);

}  // namespace grader
