#include "config/yaml_text.hpp"

namespace grader {

std::string yaml_text(const std::string& text) {
  std::string written = "\"";
  for (const char c : text) {
    const bool is_special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    written += is_special ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  }
  return written + '"';
}

std::string yaml_list(const Strings& texts) {
  Strings written;
  for (const std::string& text : texts) written.push_back(yaml_text(text));
  return "[" + join(written, ", ") + "]";
}

}  // namespace grader
