#include "languages/outline.hpp"

#include "languages/syntax.hpp"
#include "support/base/text.hpp"

namespace grader {

std::string TokenView::unquoted(std::size_t i) const {
  const std::string_view text = (*this)[i];
  return std::string(text.substr(1, text.size() - std::min<std::size_t>(2, text.size())));
}

std::string TokenView::dotted(std::size_t& i) const {
  std::string name;
  for (bool after_word = false; !after_word || !is_word(i); ++i) {
    after_word = is_word(i) || (*this)[i] == "*";
    if (!after_word && (*this)[i] != "." && (*this)[i] != ":") break;
    if (!after_word && (name.empty() || name.ends_with('.'))) continue;
    if ((*this)[i] == "import") break;
    name += after_word ? (*this)[i] : ".";
  }
  return name;
}

std::set<std::string_view> defined_names(const std::vector<Token>& tokens, const Syntax& syntax) {
  const TokenView at(tokens);
  const Strings controls{"if",       "for",          "while", "switch",   "catch",
                         "function", "synchronized", "try",   "constexpr"};
  std::set<std::string_view> names;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (at.is_word(i + 1) &&
        (is_one_of(at[i], syntax.type_words) || is_one_of(at[i], syntax.function_words)))
      names.insert(at[i + 1]);
    if (syntax.names_function != nullptr && at.is_word(i) && syntax.names_function(at, i))
      names.insert(at[i]);
    if (at[i] == "(") open.push_back(i);
    if (at[i] != ")" || open.empty()) continue;
    const std::size_t name = open.back() - 1;
    open.pop_back();
    const bool has_body = is_one_of(at[i + 1], syntax.body_starts) ||
                          (at[name - 1] == "auto" && at[i + 1] == "-" && at[i + 2] == ">");
    if (has_body && at.is_word(name) && !is_one_of(at[name], controls) && at[name - 1] != "new" &&
        at[name - 1] != ".")
      names.insert(at[name]);
  }
  return names;
}

std::vector<Import> imports_in(const std::vector<Token>& tokens, const Syntax& syntax) {
  const TokenView at(tokens);
  std::vector<Import> imports;
  for (std::size_t i = 0; i < tokens.size(); ++i) i = syntax.read_import(at, i, imports);
  return imports;
}

std::size_t read_usual_import(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] == "import") add_quoted_imports(at, i, imports);
  if (at[i] != "mod" && at[i] != "use") return i;
  const int line = at.line(i);
  imports.push_back({at.dotted(++i), line});
  return i - 1;
}

void add_quoted_imports(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  for (i += at[i + 1] == "(" ? 2 : 1; at.is(i, Token::Kind::string); ++i)
    imports.push_back({at.unquoted(i), at.line(i)});
}

}  // namespace grader
