#include "support/config/yaml_text.hpp"

namespace grader {

std::string yaml_text(const std::string& text) {
  std::string written = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+0080 to U+009F are control characters too, and their second byte is their number.
    const bool is_high_control = text[i] == '\xc2' && (text[i + 1] & 0xe0) == 0x80;
    const auto byte = static_cast<unsigned char>(text[is_high_control ? ++i : i]);
    const bool is_special =
        is_high_control || byte == '"' || byte == '\\' || byte < ' ' || byte == 0x7f;
    written += is_special ? fmt::format("\\x{:02x}", byte) : std::string(1, text[i]);
  }
  return written + '"';
}

std::string yaml_list(const Strings& texts) {
  Strings written;
  for (const std::string& text : texts) written.push_back(yaml_text(text));
  return "[" + join(written, ", ") + "]";
}

std::string as_yaml(const Node& node) {
  Strings parts;
  if (node.kind() == Node::Kind::null) return "null";
  if (node.kind() == Node::Kind::scalar) return yaml_text(node.text());
  if (node.kind() == Node::Kind::list) {
    for (const Node& item : node.items()) parts.push_back(as_yaml(item));
    return "[" + join(parts, ", ") + "]";
  }
  for (const auto& [key, value] : node.entries())
    parts.push_back(as_yaml(key) + ": " + as_yaml(value));
  return "{" + join(parts, ", ") + "}";
}

}  // namespace grader
