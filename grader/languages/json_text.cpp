#include "languages/json_text.hpp"

#include "support/base/text.hpp"

namespace grader {
namespace {

void append_json_string(std::string_view string, std::string& text) {
  text += '"';
  for (const char c : string) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
      text += {'\\', c == '\n' ? 'n' : c == '\t' ? 't' : c};
    } else if (static_cast<unsigned char>(c) < ' ') {
      text += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      text += c;
    }
  }
  text += '"';
}

void append_json(const JsonValue& value, std::string& text) {
  if (value.kind == JsonValue::Kind::string) return append_json_string(value.text, text);
  if (value.kind != JsonValue::Kind::array) {
    text += value.text;
    return;
  }
  text += '[';
  for (const JsonValue& item : value.items) {
    if (&item != value.items.data()) text += ',';
    append_json(item, text);
  }
  text += ']';
}

}  // namespace

std::string json_text(const JsonValue& value) {
  std::string text;
  append_json(value, text);
  return text;
}

void unquote_number(JsonValue& value) {
  if (value.kind != JsonValue::Kind::string) return;
  const auto number = parse_json_value(value.text, 1);
  if (number && is_json_number(*number) && number->text == value.text) value.kind = number->kind;
}

}  // namespace grader
