#pragma once

#include <span>
#include <string>
#include <string_view>

#include "languages/call.hpp"
#include "support/base/error.hpp"

namespace grader {

struct Family;

/// How a driver reads a function's arguments.
///
/// Where they are counted, a tree is its number of nodes, and then for each its value and the
/// positions of its two children, or 0. A node that an earlier tree has is -1 and its value. Each
/// call of a method starts with the method's number, and 0 follows the last.
enum class ArgumentFormat {
  json,         ///< a line each; for a class, a line of calls that each start with that number
  counted,      ///< numbers each followed by a space, with a count before items and before bytes
  rectangular,  ///< likewise, and the rows of an array may have to be of one length
};

/// The input is sound, but the type that the source declares cannot hold one of its values.
class ArgumentMisfit : public InputError {
 public:
  using InputError::InputError;
};

/// Checks a function test's input, one JSON value per line and argument, against the signature, and
/// returns it as the driver of `family` reads it for those calls. Without them, it is for the
/// signature's own types. Throws InputError, naming the line.
std::string encode_arguments(std::string_view input, const Signature& signature,
                             const Family& family, std::span<const BoundCall> calls = {});

/// The check alone.
void check_arguments(std::string_view input, const Signature& signature);

/// Throws InputError unless `json` could be an answer.
void check_answer(std::string_view json, const Signature& signature);

}  // namespace grader
