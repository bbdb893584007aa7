#pragma once

#include <string>
#include <string_view>

#include "support/base/message.hpp"

namespace grader {

struct TextStyle {
  Locale locale = Locale::en;
  bool colour = false;
};

enum class Tone { plain, strong, faint, good, bad, caution };

/// Builds text for a terminal. Whatever is added is made printable first, so the only escape
/// sequences are this class's own colours.
class Page {
 public:
  explicit Page(TextStyle style) : style_(style) {}

  Page& add(std::string_view text, Tone tone = Tone::plain);
  Page& add(const Message& message, Tone tone = Tone::plain) {
    return add(message.in(style_.locale), tone);
  }

  template <typename Text>
  Page& line(const Text& text, Tone tone = Tone::plain) {
    return add(text, tone).add("\n");
  }

  /// A blank line, a heading, and `body` indented; of a long body, only the first lines.
  Page& block(const Message& heading, std::string_view body,
              std::size_t most_lines = std::string::npos);

  Locale locale() const { return style_.locale; }
  const std::string& text() const { return text_; }

 private:
  TextStyle style_;
  std::string text_;
};

}  // namespace grader
