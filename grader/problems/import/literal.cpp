#include "problems/import/literal.hpp"

#include <nlohmann/json.hpp>

#include "support/base/text.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

using ValueKind = JsonValue::Kind;

std::string as_json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Empty unless it is a number or a constant.
std::string word_as_json(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "true" || lower == "false") return lower;
  if (lower == "none" || lower == "null") return "null";
  return parse_json_value(word) ? std::string(word) : "";
}

bool has_thousands_commas(std::string_view text) {
  const Strings groups = split_at(text.substr(text.starts_with('-') ? 1 : 0), ',');
  return groups.size() > 1 && std::ranges::all_of(groups, [&](const std::string& group) {
           return longest_digit_run(group) == group.size() &&
                  (group.size() == 3 || (&group == groups.data() && group.size() < 3));
         });
}

/// Returns whether an array in it holds null.
bool widen(Type& type, const JsonValue& value, int depth) {
  using Scalar = Type::Scalar;
  type.depth = std::max(type.depth, depth + (value.kind == ValueKind::array ? 1 : 0));
  bool has_null = depth > 0 && value.kind == ValueKind::null;
  for (const JsonValue& item : value.items) has_null |= widen(type, item, depth + 1);
  Scalar needed = Scalar::int32;
  if (value.kind == ValueKind::integer &&
      std::abs(parse_number(value.text).value_or(0) + 0.5) > 0x1p31)
    needed = Scalar::int64;
  if (value.kind == ValueKind::real) needed = Scalar::real;
  if (value.kind == ValueKind::boolean) needed = Scalar::boolean;
  if (value.kind == ValueKind::string) needed = Scalar::string;
  type.scalar = std::max(type.scalar, needed);
  return has_null;
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t start) {
  for (std::size_t at = start + 1; at < text.size(); ++at) {
    if (text[at] == text[start]) return at + 1;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

int brackets_left_open(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') at = end_of_string(text, at) - 1;
    depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
  }
  return depth;
}

std::optional<JsonValue> parse_literal(std::string_view text) {
  text = trim(text);
  if (auto value = parse_json_value(text)) return value;
  if (has_thousands_commas(text)) return parse_json_value(replace_all(text, ",", ""));
  std::string plain = replace_all(text, "−", "-");
  for (const char* quote : {"“", "”"}) plain = replace_all(plain, quote, "\"");
  for (const char* quote : {"‘", "’"}) plain = replace_all(plain, quote, "'");
  std::string json;
  for (std::size_t at = 0; at < plain.size();) {
    const char c = plain[at];
    std::size_t end = at + 1;
    if (c == '"' || c == '\'') {
      end = end_of_string(plain, at);
      if (end == at + 1 || plain[end - 1] != c) return std::nullopt;
      const std::string inner = plain.substr(at + 1, end - at - 2);
      json += parse_json_value('"' + inner + '"') ? '"' + inner + '"' : as_json_string(inner);
    } else if (contains("[]{},", {&c, 1}) || is_space(c)) {
      json += c == '{' ? '[' : c == '}' ? ']' : c;
    } else {
      end = std::min(plain.find_first_of(",]}", at), plain.size());
      const std::string_view word = trim(std::string_view(plain).substr(at, end - at));
      const std::string known = word_as_json(word);
      if (known.empty() && (at == 0 || contains_any(word, {"...", "…", "\""}))) return std::nullopt;
      json += known.empty() ? as_json_string(word) : known;
    }
    at = end;
  }
  return parse_json_value(json);
}

void widen_to_hold(Type& type, const JsonValue& value) {
  const bool is_tree = type.scalar == Type::Scalar::tree_node;
  if (is_tree) type = {Type::Scalar::int32, type.depth + 1};
  const bool has_null = widen(type, value, 0);
  if ((is_tree || has_null) && type.scalar == Type::Scalar::int32 && type.depth > 0)
    type = {Type::Scalar::tree_node, type.depth - 1};
}

}  // namespace grader
