#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// A function's argument or result. Objects are not among the types that functions take.
struct JsonValue {
  enum class Kind { null, boolean, integer, real, string, array };

  Kind kind = Kind::null;
  std::string text;  ///< a string's content; otherwise a scalar as JSON spells it
  std::vector<JsonValue> items;
};

/// Empty unless `text` is one JSON value without objects, nested at most 16 deep, with at most
/// `most_values` values in it.
std::optional<JsonValue> parse_json_value(std::string_view text,
                                          std::size_t most_values = SIZE_MAX);

/// Compact JSON for a message, cut short after about `limit` bytes.
std::string preview(const JsonValue& value, std::size_t limit);

}  // namespace grader
