#pragma once

// Values as statements write them, which is nearly JSON.

#include "languages/json_text.hpp"
#include "languages/signature.hpp"

namespace grader {

/// Also takes single and curly quotes, `True`, `None`, braces, `1,000`, and bare words in a list.
std::optional<JsonValue> parse_literal(std::string_view text);

/// How many more brackets it opens than it closes, outside its strings.
int brackets_left_open(std::string_view text);

/// The offset after the string whose quote is at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start);

/// Makes it the narrowest type that also holds that value. Numbers with nulls between are a tree.
void widen_to_hold(Type& type, const JsonValue& value);

}  // namespace grader
