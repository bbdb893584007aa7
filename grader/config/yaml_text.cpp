#include "config/yaml_text.hpp"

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

}  // namespace grader
