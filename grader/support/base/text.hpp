#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "support/base/message.hpp"

namespace grader {

using Strings = std::vector<std::string>;

constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// An ASCII letter, a digit or an underscore.
constexpr bool is_name_letter(char c) {
  return is_ascii_letter(c) || is_digit(c) || c == '_';
}

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);
Strings split_words(std::string_view text);

/// The pieces between separators, without the empty ones.
Strings split_at(std::string_view text, char separator);

/// The lines of `text` without their ends. A final line end starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
bool contains_any(std::string_view text, const Strings& parts);

inline bool is_one_of(std::string_view text, const Strings& choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

std::size_t longest_digit_run(std::string_view text);

/// Orders `2` before `10`.
bool natural_less(std::string_view left, std::string_view right);

/// The choice that `word` may be a misspelling of, or null.
const std::string* nearest_choice(std::string_view word, const Strings& choices);

/// A clause to append to "unknown X": the nearest choice if one is near, else the first choices.
Message suggestion(std::string_view word, const Strings& choices);

}  // namespace grader
