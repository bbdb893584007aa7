#include "languages/java/outline.hpp"

#include <algorithm>
#include <utility>

#include "languages/java/java.hpp"

namespace grader::java {
namespace {

/// `before` precedes a name that is followed by `(`: in a declaration it ends the return type.
bool ends_return_type(const Token& before, std::string_view method) {
  if (method == "main") return before.text == "void";
  return before.text == "]" || before.text == ">" ||
         (before.kind == Token::Kind::word && before.text != "new");
}

/// Whether the method named at `at` is of the only form that could start a program before Java 25.
bool is_classic(const std::vector<Token>& tokens, std::size_t at, bool in_interface) {
  bool is_public = in_interface;
  bool is_static = false;
  for (std::size_t i = at; i > 0 && !is_one_of(tokens[i].text, {";", "{", "}"}); --i) {
    is_public |= tokens[i].text == "public";
    is_static |= tokens[i].text == "static";
  }
  return is_public && is_static && at + 2 < tokens.size() && tokens[at + 2].text != ")";
}

}  // namespace

JavaOutline outline_java(std::string_view source, std::string_view method) {
  constexpr std::size_t longest_name = 255;
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  JavaOutline outline;
  Strings blocks;  // each open brace: its class's name, or "" for any other block
  std::string declared;
  Strings interfaces;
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
      if (word == "interface") interfaces.push_back(declared);
      if (std::exchange(is_public, false) && outline.public_type.empty()) {
        outline.public_type = next.text;
      }
    } else if (word == method && next.text == "(" && !blocks.empty() && !blocks.back().empty() &&
               ends_return_type(tokens[i - 1], method)) {
      outline.owners.push_back(blocks.back());
      if (is_classic(tokens, i, is_one_of(blocks.back(), interfaces)))
        outline.classic_owners.push_back(blocks.back());
    } else if (word == "main" && next.text == "(" && blocks.empty() && i > 0 &&
               ends_return_type(tokens[i - 1], word)) {
      outline.is_compact = true;
    }
  }
  // One `}` too many also leaves `main` outside its class.
  const auto count = [&](std::string_view brace) {
    return std::count_if(tokens.begin(), tokens.end(),
                         [&](const Token& token) { return token.text == brace; });
  };
  if (outline.is_compact && count("}") > count("{")) outline.is_compact = false;
  if (outline.is_compact) return {outline.package, "", {}, {}, true};
  return outline;
}

}  // namespace grader::java
