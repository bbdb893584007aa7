#include "languages/csharp/syntax.hpp"

namespace grader::csharp {
namespace {

/// In `@"…"` only a doubled quote is an escape, and between three or more quotes nothing is.
std::size_t verbatim_or_raw(std::string_view text) {
  const std::size_t quotes = std::min(text.find_first_not_of('"'), text.size());
  if (quotes >= 3) return length_through(text, text.substr(0, quotes), quotes);
  if (text.starts_with("$\"") && !text.starts_with(R"($""")"))
    return 1 + template_length(text.substr(1), "{");
  if (!text.starts_with("@\"") && !text.starts_with("@$\"")) return 0;
  std::size_t end = text.find('"');
  while (end < text.size() && text[end] == '"') end = length_through(text, "\"", end + 1);
  return end;
}

bool is_interpolated(std::string_view prefix, std::string_view string) {
  return prefix.ends_with('$') || string.starts_with('$') || string.starts_with("@$");
}

/// `using A.B;` brings in all that `A.B` holds, so it is `A.B.*`.
std::size_t read_using(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "using") return i;
  std::size_t next = i + (at[i + 1] == "static" ? 2 : 1);
  const std::string alias(at[next + 1] == "=" ? at[next] : "");
  if (!alias.empty()) next += 2;
  const std::string name = at.dotted(next);
  if (name.empty() || (alias.empty() && at[next] != ";")) return i;  // it disposes of an object
  imports.push_back({alias.empty() ? name + ".*" : name, at.line(i), alias});
  return next - 1;
}

/// The position after the bracket that closes the one at `i`, if that is near.
std::size_t after_brackets(const TokenView& at, std::size_t i, std::string_view close) {
  constexpr std::size_t longest = 200;
  int depth = 0;
  for (std::size_t j = i; j < i + longest; ++j) {
    depth += static_cast<int>(at[j] == at[i]) - static_cast<int>(at[j] == close);
    if (depth == 0) return j + 1;
  }
  return i;
}

}  // namespace

Syntax syntax() {
  return {
      .special_string = verbatim_or_raw,
      .holds_code = is_interpolated,
      .types_come_first = true,
      .has_implicit_this = true,
      .keeps_code_in_classes = true,
      .type_words = {"class", "struct", "interface", "enum", "record"},
      .function_words = {},
      .names_function = names_method,
      .read_import = read_using,
      .implicit_namespaces = split_words("System Generic IO Linq Threading Tasks"),
      .preamble_lines = {"#"},
      .preamble_statements = {"using"},
      .keywords = split_words("do switch case default true false void char foreach in new var")};
}

bool starts_program(const std::vector<Token>& tokens) {
  const TokenView at(tokens);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (at[i] == "Main" && names_method(at, i) && is_static(at, i)) return true;
  }
  std::size_t first = 0;
  while (is_one_of(at[first], {"using", "global", "#"})) {
    const std::size_t start = first;
    const auto goes_on = [&] {
      return at[start] == "#" ? at.line(first) == at.line(start) : at[first - 1] != ";";
    };
    for (++first; first < tokens.size() && goes_on();) ++first;
  }
  static const Strings start_types = split_words(
      "[ namespace class struct interface enum record delegate public internal file static "
      "abstract sealed partial readonly ref unsafe");
  return first < tokens.size() && !is_one_of(at[first], start_types);
}

bool names_method(const TokenView& at, std::size_t i) {
  const bool follows_type = at.is_word(i - 1)
                                ? !is_one_of(at[i - 1], {"new", "else", "is", "when", "case"})
                                : is_one_of(at[i - 1], {"]", ">", "?", ")"});
  const std::size_t open = at[i + 1] == "<" ? after_brackets(at, i + 1, ">") : i + 1;
  if (!follows_type || at[open] != "(" ||
      is_one_of(at[i], {"if", "for", "foreach", "while", "switch", "using", "lock", "when"}))
    return false;
  const std::size_t body = after_brackets(at, open, ")");
  return at[body] == "{" || at[body] == "where" || (at[body] == "=" && at[body + 1] == ">");
}

bool is_static(const TokenView& at, std::size_t name) {
  while (!is_one_of(at[name], {"static", ";", "{", "}", ""})) --name;
  return at[name] == "static";
}

}  // namespace grader::csharp
