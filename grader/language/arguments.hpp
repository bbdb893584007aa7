#pragma once

#include <string>
#include <string_view>

#include "language/signature.hpp"

namespace grader {

/// Checks a function test's input, one JSON value per line and argument, against the signature, and
/// returns it as the driver of `family` reads it. Throws InputError, naming the line.
///
/// Python and JavaScript read JSON. The others read numbers each followed by a space, with a count
/// before an array's items and a string's bytes.
std::string encode_arguments(std::string_view input, const Signature& signature, Family family);

/// Throws InputError unless `json` is a value of `type`.
void check_value(std::string_view json, Type type);

}  // namespace grader
