#pragma once

#include <string>
#include <string_view>

#include "languages/signature.hpp"

namespace grader {

struct Family;

/// How a driver reads a function's arguments.
enum class ArgumentFormat {
  json,         ///< a line each
  counted,      ///< numbers each followed by a space, with a count before items and before bytes
  rectangular,  ///< likewise, and the rows of an array must be of one length
};

/// Checks a function test's input, one JSON value per line and argument, against the signature, and
/// returns it as the driver of `family` reads it. Throws InputError, naming the line.
std::string encode_arguments(std::string_view input, const Signature& signature,
                             const Family& family);

/// The check alone.
void check_arguments(std::string_view input, const Signature& signature);

/// Throws InputError unless `json` is a value of `type`.
void check_value(std::string_view json, Type type);

}  // namespace grader
