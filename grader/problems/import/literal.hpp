#pragma once

// Values as statements write them, which is nearly JSON.

#include "languages/signature.hpp"
#include "support/base/json_value.hpp"

namespace grader {

/// Also takes single and curly quotes, `True`, `None`, braces, `1,000`, and bare words in a list.
std::optional<JsonValue> parse_literal(std::string_view text);

/// Whether it holds something, and closes every bracket that it opens.
bool is_whole_literal(std::string_view text);

/// The offset after the string whose quote is at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start);

/// On one line.
std::string json_text(const JsonValue& value);

/// The narrowest that holds them all.
Type type_holding(const std::vector<JsonValue>& values);

}  // namespace grader
