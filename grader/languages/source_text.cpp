#include "languages/source_text.hpp"

#include <algorithm>

#include "languages/syntax.hpp"
#include "support/base/text.hpp"

namespace grader {

std::string decode_source(std::string_view bytes, const Syntax& syntax, const Encoding& encoding,
                          const Message& subject) {
  // Editors keep a line that says UTF-8 whatever they save in, so that one settles nothing.
  const auto declared =
      syntax.declared_encoding != nullptr ? syntax.declared_encoding(bytes) : std::nullopt;
  const bool is_declared = declared && !declared->name.empty() && convert(bytes, declared->name);
  try {
    return decode_text(bytes, is_declared ? *declared : encoding, subject);
  } catch (const EncodingError&) {
    if (contains(bytes, {"\0", 1})) throw;
    // Even what is valid UTF-8 in such a file may be so only by chance.
    std::string text = decode_ascii(bytes, subject);
    const std::vector<Token> tokens = tokenize(text, syntax);
    const auto is_odd = [](const Token& token) { return contains(token.text, unknown_character); };
    if (std::any_of(tokens.begin(), tokens.end(), is_odd)) throw;
    return text;
  }
}

}  // namespace grader
