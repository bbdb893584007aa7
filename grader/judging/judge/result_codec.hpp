#pragma once

// A whole Result as bytes, in both languages, for keeping: a line with the format's version, a
// digest, and its record. Reports have a JSON of their own.

#include "judging/judge/result.hpp"

namespace grader {

/// All but the full output of the test that failed, and checkers' words for the judges.
std::string encode_result(const Result& result);

/// Empty if it is damaged, or of another version.
std::optional<Result> decode_result(std::string_view bytes);

/// A result of version 3, which release 0.1.0 stored, as `encode_result` would give it. Empty for
/// anything else.
std::optional<std::string> upgrade_result(std::string_view bytes);

}  // namespace grader
