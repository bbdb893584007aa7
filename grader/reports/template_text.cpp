#include "reports/template_text.hpp"

#include "support/base/text.hpp"

namespace grader {

std::string unwrapped(std::string_view source) {
  std::string text;
  for (const std::string_view line : split_lines(source)) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    if (!text.empty() && indent == 0) text += '\n';
    if (!text.empty() && indent > 0 && !contains(">}]", {&text.back(), 1})) text += ' ';
    text += line.substr(indent);
  }
  return text + '\n';
}

std::string translated(std::string text, Locale locale) {
  for (std::size_t at = 0; (at = text.find("[[", at)) != std::string::npos;) {
    const std::string english = text.substr(at + 2, text.find("]]", at) - at - 2);
    text.replace(at, english.size() + 4,
                 locale == Locale::en ? english.c_str() : detail::in_korean(english.c_str()));
  }
  return text;
}

}  // namespace grader
