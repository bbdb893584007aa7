#include "support/base/json_value.hpp"

#include <nlohmann/json.hpp>

#include "support/base/display.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Receives the parser's events. Returning false stops it.
class ValueBuilder {
 public:
  using Kind = JsonValue::Kind;

  explicit ValueBuilder(std::size_t most_values) : values_left_(most_values) {}

  JsonValue take() { return std::move(open_.front().items.front()); }

  bool null() { return add({Kind::null, "null", {}}); }
  bool boolean(bool value) { return add({Kind::boolean, value ? "true" : "false", {}}); }
  bool number_integer(std::int64_t value) {
    return add({Kind::integer, std::to_string(value), {}});
  }
  bool number_unsigned(std::uint64_t value) {
    return add({Kind::integer, std::to_string(value), {}});
  }
  bool number_float(double /*value*/, const std::string& text) {
    // An integer beyond 64 bits arrives here too.
    const bool whole = text.find_first_of(".eE") == std::string::npos;
    return add({whole ? Kind::integer : Kind::real, text, {}});
  }
  bool string(std::string& text) { return add({Kind::string, std::move(text), {}}); }

  bool start_array(std::size_t /*size*/) {
    open_.push_back({Kind::array, "", {}});
    return open_.size() <= 17;
  }

  bool end_array() {
    JsonValue array = std::move(open_.back());
    open_.pop_back();
    return add(std::move(array));
  }

  static bool binary(const auto& /*bytes*/) { return false; }
  static bool start_object(std::size_t /*size*/) { return false; }
  static bool key(const std::string& /*name*/) { return false; }
  static bool end_object() { return false; }
  static bool parse_error(const auto&... /*details*/) { return false; }

 private:
  bool add(JsonValue value) {
    open_.back().items.push_back(std::move(value));
    return values_left_-- > 0;
  }

  std::size_t values_left_;
  std::vector<JsonValue> open_{1};
};

void append_preview(const JsonValue& value, std::size_t limit, std::string& text) {
  if (value.kind == JsonValue::Kind::string) {
    const std::string start = replace_all(value.text.substr(0, limit + 1), "\\", "\\\\");
    text += "\"" + replace_all(replace_all(start, "\"", "\\\""), "\n", "\\n") + "\"";
  } else if (value.kind != JsonValue::Kind::array) {
    text += value.text;
  } else {
    text += '[';
    for (std::size_t i = 0; i < value.items.size() && text.size() <= limit; ++i) {
      if (i > 0) text += ',';
      append_preview(value.items[i], limit, text);
    }
    text += ']';
  }
}

}  // namespace

std::optional<JsonValue> parse_json_value(std::string_view text, std::size_t most_values) {
  // The parser would take a NUL for the end of the text.
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  ValueBuilder builder(most_values);
  if (!nlohmann::json::sax_parse(text, &builder)) return std::nullopt;
  return builder.take();
}

std::string preview(const JsonValue& value, std::size_t limit) {
  std::string text;
  append_preview(value, limit, text);
  return printable(shorten(text, limit));
}

}  // namespace grader
