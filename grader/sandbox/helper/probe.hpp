#pragma once

#include <string_view>

namespace grader::helper {

/// Misbehaves in one bounded, harmless way, so that `grader doctor` can watch a protection work
/// without needing a compiler. Returns 0 if the attempt succeeded and 1 if it was refused.
int probe(std::string_view what, const char* argument);

}  // namespace grader::helper
