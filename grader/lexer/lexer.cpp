#include "lexer/lexer.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace grader {
namespace {

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// The length of `text` up to and including the first `end` at or after `from`, or all of it.
std::size_t through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

std::size_t comment_length(std::string_view text, Family family) {
  if (text.starts_with(family == Family::python ? "#" : "//")) return through(text, "\n", 0);
  if (family != Family::python && text.starts_with("/*")) return through(text, "*/", 2);
  return 0;
}

/// A string that is never closed ends with its line, unless it may span lines.
std::size_t quoted_length(std::string_view text, std::string_view quote, bool multiline) {
  for (std::size_t at = quote.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\n' && !multiline) return at;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

std::size_t string_length(std::string_view text, Family family) {
  if (family == Family::cpp && text.starts_with("R\"")) {
    constexpr std::size_t longest_opening = 19;
    const std::size_t open = text.substr(0, longest_opening).find('(');
    if (open != std::string_view::npos) {
      return through(text, ")" + std::string(text.substr(2, open - 2)) + "\"", open);
    }
  }
  if ((text.starts_with("\"\"\"") && (family == Family::python || family == Family::java)) ||
      (text.starts_with("'''") && family == Family::python)) {
    return quoted_length(text, text.substr(0, 3), true);
  }
  if (text[0] == '`') return quoted_length(text, "`", true);
  return text[0] == '"' || text[0] == '\'' ? quoted_length(text, text.substr(0, 1), false) : 0;
}

std::size_t word_length(std::string_view text) {
  const bool number = is_digit(text[0]);
  std::size_t end = 0;
  const auto joins_digits = [&] {
    return number && (text[end] == '.' || text[end] == '\'') && end + 1 < text.size() &&
           (text[end] == '.' ? is_digit(text[end + 1]) : is_word_character(text[end + 1]));
  };
  while (end < text.size() && (is_word_character(text[end]) || joins_digits())) ++end;
  return end;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source, Family family) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    std::size_t length = is_space(source[0]) ? 1 : comment_length(source, family);
    if (length == 0) {
      Token::Kind kind = Token::Kind::string;
      length = string_length(source, family);
      if (length == 0) {
        kind = is_digit(source[0]) ? Token::Kind::number : Token::Kind::word;
        length = word_length(source);
      }
      if (length == 0) {
        kind = Token::Kind::symbol;
        length = 1;
      }
      tokens.push_back({kind, source.substr(0, length), line});
    }
    line += static_cast<int>(std::count(source.begin(), source.begin() + length, '\n'));
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace grader
