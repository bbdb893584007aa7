#pragma once

#include "support/base/json_value.hpp"

namespace grader {

/// On one line.
std::string json_text(const JsonValue& value);

inline JsonValue json_string(std::string text) {
  return {JsonValue::Kind::string, std::move(text), {}};
}

inline JsonValue json_array(std::vector<JsonValue> items = {}) {
  return {JsonValue::Kind::array, "", std::move(items)};
}

inline bool is_json_number(const JsonValue& value) {
  return value.kind == JsonValue::Kind::integer || value.kind == JsonValue::Kind::real;
}

/// Makes a string that spells a number into that number.
void unquote_number(JsonValue& value);

}  // namespace grader
