#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// Changes the values that break a description's rules on lists, and puts sorted rounds in order.
/// The rest of `text` should be valid. Whether the result is must still be checked.
std::string mended(const Description& description, std::string text, std::uint64_t seed);

}  // namespace grader::input
