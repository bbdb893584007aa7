#include "languages/lexer.hpp"

#include <algorithm>
#include <string>

#include "languages/syntax.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// A source's names may also hold `$`, and letters of any script.
bool is_in_identifier(char c) {
  return is_name_letter(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

std::size_t comment_length(std::string_view text, const Syntax& syntax) {
  if (text.starts_with(syntax.line_comment)) return length_through(text, "\n", 0);
  if (!syntax.has_block_comments || !text.starts_with("/*")) return 0;
  std::size_t end = 2;
  for (int depth = 1; depth > 0 && end < text.size();) {
    const std::string_view pair = text.substr(end, 2);
    const int step = pair == "*/" ? -1 : static_cast<int>(syntax.nests_comments && pair == "/*");
    depth += step;
    end += step == 0 ? 1 : 2;
  }
  return end;
}

std::size_t string_length(std::string_view text, const Syntax& syntax) {
  const std::size_t special = syntax.special_string != nullptr ? syntax.special_string(text) : 0;
  if (special > 0) return special;
  return text[0] == '"' || text[0] == '\'' || text[0] == '`'
             ? quoted_length(text, text.substr(0, 1))
             : 0;
}

std::size_t word_length(std::string_view text) {
  const bool number = is_digit(text[0]);
  std::size_t end = 0;
  const auto joins_digits = [&] {
    return number && (text[end] == '.' || text[end] == '\'') && end + 1 < text.size() &&
           (text[end] == '.' ? is_digit(text[end + 1]) : is_in_identifier(text[end + 1]));
  };
  while (end < text.size() && (is_in_identifier(text[end]) || joins_digits())) ++end;
  return end;
}

}  // namespace

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

std::size_t quoted_length(std::string_view text, std::string_view quote) {
  const bool multiline = quote.size() > 1 || quote == "`";
  for (std::size_t at = quote.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\n' && !multiline) return at;
    if (text[at] == '\\') ++at;
  }
  return text.size();
}

std::size_t template_length(std::string_view text, std::string_view opener) {
  std::vector<char> open;  // quotes, and the braces of the code within them
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool in_string = !open.empty() && open.back() == '"';
    if (in_string && text[at] == '\n') return at;
    if (in_string && (text[at] == '\\' || (opener == "{" && text.substr(at, 2) == "{{"))) {
      ++at;
    } else if (text.substr(at).starts_with(in_string ? opener : "{")) {
      at += in_string ? opener.size() - 1 : 0;
      open.push_back('{');
    } else if (text[at] == (in_string ? '"' : '}') && !open.empty()) {
      open.pop_back();
      if (open.empty()) return at + 1;
    } else if (text[at] == '"') {
      open.push_back('"');
    } else if (text[at] == '\'' && !in_string) {
      at += quoted_length(text.substr(at), "'") - 1;
    }
  }
  return text.size();
}

std::vector<Token> tokenize(std::string_view source, const Syntax& syntax) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    std::size_t length = is_space(source[0]) ? 1 : comment_length(source, syntax);
    if (length == 0) {
      Token::Kind kind = Token::Kind::string;
      length = string_length(source, syntax);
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
