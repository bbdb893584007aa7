#include "support/base/record.hpp"

#include <sodium.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "support/base/encoding.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_ORIGINAL;

std::string to_base64(const std::string& bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), base64_variant);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, base64_variant) != 0)
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

/// Escapes can make a program's output six times as long, and too large to send. Base64 adds a
/// third.
bool is_shorter_as_base64(const std::string& text) {
  constexpr std::size_t wrapping = 16;
  std::size_t added = 0;
  for (const unsigned char c : text) {
    const bool has_short_escape = c == '\n' || c == '\r' || c == '\t' || c == '"' || c == '\\';
    added += has_short_escape ? 1 : (c < ' ' ? 5 : 0);
  }
  return added > text.size() / 3 + wrapping;
}

/// It comes before parsing, which builds the whole tree in memory.
void require_within(std::string_view text, const RecordLimits& limits) {
  std::int64_t depth = 0;
  std::size_t parts = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    const bool opens = c == '[' || c == '{';
    const bool closes = c == ']' || c == '}';
    depth += opens ? 1 : (closes ? -1 : 0);
    if (opens || closes || c == ',' || c == ':') ++parts;
    if (depth > limits.deepest || parts > limits.most_parts)
      throw RecordError("it has too many parts");
  }
}

}  // namespace

std::string RecordWriter::text_of(const std::function<void(RecordWriter)>& fill) {
  nlohmann::json whole;
  fill(RecordWriter(whole));
  return whole.dump();
}

void RecordWriter::write(bool value) const {
  *place_ = value;
}

void RecordWriter::write(std::int64_t value) const {
  *place_ = value;
}

void RecordWriter::write(double value) const {
  if (std::isfinite(value)) {
    *place_ = value;
  } else {
    *place_ = std::isnan(value) ? "nan" : (value > 0 ? "inf" : "-inf");
  }
}

void RecordWriter::write(const std::string& bytes) const {
  if (is_utf8(bytes) && !is_shorter_as_base64(bytes)) {
    *place_ = bytes;
  } else {
    *place_ = {{"base64", to_base64(bytes)}};
  }
}

RecordWriter RecordWriter::field(const char* name) const {
  return RecordWriter((*place_)[name]);
}

void RecordWriter::start_list() const {
  *place_ = nlohmann::json::array();
}

RecordWriter RecordWriter::next_item() const {
  return RecordWriter(place_->emplace_back());
}

void RecordReader::open(std::string_view text, const RecordLimits& limits, const Visit& visit) {
  require_within(text, limits);
  const auto whole = nlohmann::json::parse(text, nullptr, false);
  if (whole.is_discarded()) throw RecordError("it is not JSON");
  visit(RecordReader(whole, "the record", limits));
}

void RecordReader::read(bool& value) const {
  require(place_->is_boolean(), "true or false");
  place_->get_to(value);
}

void RecordReader::read(std::int64_t& value) const {
  require(place_->is_number_integer(), "a whole number");
  place_->get_to(value);
  require(value >= 0 || !place_->is_number_unsigned(), "in range");
}

void RecordReader::read(double& value) const {
  if (place_->is_number()) {
    place_->get_to(value);
  } else {
    const auto word = as<std::string>();
    require(is_one_of(word, {"inf", "-inf", "nan"}), "a number");
    value = std::stod(word);
  }
}

void RecordReader::read(std::string& bytes) const {
  const nlohmann::json& text = place_->contains("base64") ? place_->at("base64") : *place_;
  require(text.is_string(), "text");
  text.get_to(bytes);
  if (&text == place_) return;
  std::optional<std::string> decoded = from_base64(bytes);
  require(decoded.has_value(), "Base64");
  bytes = std::move(*decoded);
}

void RecordReader::require(bool holds, const char* expected) const {
  if (!holds) throw RecordError(fmt::format("{} is not {}", name_, expected));
}

bool RecordReader::is_null() const {
  return place_->is_null();
}

bool RecordReader::has(const char* name) const {
  require(place_->is_object(), "an object");
  return place_->contains(name);
}

RecordReader RecordReader::field(const char* name) const {
  const auto found = place_->find(name);
  if (found == place_->end()) throw RecordError(fmt::format("{} is missing", name));
  return {*found, name, *limits_};
}

void RecordReader::each_item(const Visit& visit) const {
  require(place_->is_array(), "a list");
  for (const nlohmann::json& item : *place_) visit(RecordReader(item, name_, *limits_));
}

}  // namespace grader
