#pragma once

// A whole Result as bytes, in both languages, for keeping. Reports have a JSON of their own.

#include "judge/result.hpp"

namespace grader {

/// All but the full output of the test that failed, and checkers' words for the judges.
std::string encode_result(const Result& result);

/// Empty if it is damaged, or of a later version.
std::optional<Result> decode_result(std::string_view bytes);

}  // namespace grader
