#include "languages/python/python_2.hpp"

#include <set>

#include "languages/python/python.hpp"
#include "support/base/text.hpp"

namespace grader::python {

bool needs_python_2(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  std::set<std::string_view> used;
  std::set<std::string_view> bound;
  bool may_adapt = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token next = i + 1 < tokens.size() && tokens[i + 1].line == token.line
                           ? tokens[i + 1]
                           : Token{Token::Kind::symbol, "", token.line};
    if (token.kind != Token::Kind::word) continue;
    if (token.text == "print" && next.kind != Token::Kind::symbol &&
        !is_one_of(next.text,
                   {"and", "as", "else", "for", "if", "import", "in", "is", "not", "or"}))
      return true;
    may_adapt |= is_one_of(token.text, {"except", "version", "version_info", "six", "hasattr"});
    const std::string_view before = i > 0 ? tokens[i - 1].text : "";
    if (!is_one_of(token.text, {"raw_input", "xrange"}) || before == ".") continue;
    const bool is_called = next.text == "(" && !is_one_of(before, {"def", "class"});
    const bool is_aliased = before == "=" && next.text != "=";
    (is_called || is_aliased ? used : bound).insert(token.text);
  }
  return !may_adapt && std::erase_if(used, [&](auto name) { return !bound.contains(name); }) > 0;
}

}  // namespace grader::python
