#include "language/java_outline.hpp"

#include <utility>

#include "lexer/lexer.hpp"

namespace grader {
namespace {

/// `before` precedes a name that is followed by `(`: in a declaration it ends the return type.
bool ends_return_type(const Token& before, std::string_view method) {
  if (method == "main") return before.text == "void";
  return before.text == "]" || before.text == ">" ||
         (before.kind == Token::Kind::word && before.text != "new");
}

}  // namespace

JavaOutline outline_java(std::string_view source, std::string_view method) {
  constexpr std::size_t longest_name = 255;
  const std::vector<Token> tokens = tokenize(source, Family::java);
  JavaOutline outline;
  Strings blocks;  // each open brace: its class's name, or "" for any other block
  std::string declared;
  bool is_public = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    const Token& next = tokens[i + 1];
    const bool after_dot = i > 0 && tokens[i - 1].text == ".";
    if (word == "{") {
      blocks.push_back(std::exchange(declared, ""));
    } else if (word == "}" && !blocks.empty()) {
      blocks.pop_back();
    } else if (word == ";") {
      declared.clear();
    } else if (word == "public" && blocks.empty()) {
      is_public = true;
    } else if (word == "package" && blocks.empty()) {
      while (++i < tokens.size() && tokens[i].text != ";") outline.package += tokens[i].text;
    } else if ((word == "class" || word == "enum" || word == "interface" || word == "record") &&
               !after_dot && next.kind == Token::Kind::word) {
      const bool reachable =
          blocks.empty() || (!blocks.back().empty() && blocks.back().size() < longest_name);
      if (reachable)
        declared = (blocks.empty() ? "" : blocks.back() + "$") + std::string(next.text);
      if (std::exchange(is_public, false) && outline.public_type.empty()) {
        outline.public_type = next.text;
      }
    } else if (word == method && next.text == "(" && !blocks.empty() && !blocks.back().empty() &&
               ends_return_type(tokens[i - 1], method)) {
      outline.owners.push_back(blocks.back());
    }
  }
  return outline;
}

}  // namespace grader
