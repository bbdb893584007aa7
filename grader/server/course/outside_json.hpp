#pragma once

// Reading JSON that may come from anyone.

#include "reports/json_parts.hpp"

namespace grader::server {

/// Throws InputError unless it is an object, of no more names, values and brackets than that.
Json parse_object(std::string_view text, int most_parts = 2000);

/// Null if there is none.
const Json& member_of(const Json& object, const std::string& key);

/// Empty unless that member is a string or a whole number.
std::string text_at(const Json& object, const std::string& key);

/// The strings of a list, or the one string.
Strings texts_at(const Json& object, const std::string& key);

/// With U+FFFD for any bytes that are not UTF-8.
std::string json_text(const Json& value);

}  // namespace grader::server
