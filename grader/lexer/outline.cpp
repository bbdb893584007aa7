#include "lexer/outline.hpp"

#include "base/text.hpp"

namespace grader {
namespace {

/// Reads tokens without minding the ends of the list.
class Walker {
 public:
  explicit Walker(const std::vector<Token>& tokens) : tokens_(tokens) {}

  std::string_view operator[](std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].text : "";
  }
  bool is(std::size_t i, Token::Kind kind) const {
    return i < tokens_.size() && tokens_[i].kind == kind;
  }
  bool is_word(std::size_t i) const { return is(i, Token::Kind::word); }
  int line(std::size_t i) const { return i < tokens_.size() ? tokens_[i].line : -1; }

  std::string unquoted(std::size_t i) const {
    const std::string_view text = (*this)[i];
    return std::string(text.substr(1, text.size() - std::min<std::size_t>(2, text.size())));
  }

  /// `a.b.*` or `a::b`, with dots. Moves past it.
  std::string dotted(std::size_t& i) const {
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

 private:
  const std::vector<Token>& tokens_;
};

void add_include(const Walker& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "#" || at[i + 1] != "include") return;
  std::string name = at.is(i + 2, Token::Kind::string) ? at.unquoted(i + 2) : "";
  for (std::size_t j = i + 3;
       at[i + 2] == "<" && at[j] != ">" && at[j] != "#" && at.line(j) == at.line(i); ++j)
    name += at[j];
  imports.push_back({name, at.line(i)});
}

/// Returns the position of the statement's last token.
std::size_t add_python_import(const Walker& at, std::size_t i, std::vector<Import>& imports) {
  const bool starts = at.line(i - 1) != at.line(i) || at[i - 1] == ";" || at[i - 1] == ":";
  if (!starts || (at[i] != "import" && at[i] != "from")) return i;
  const int line = at.line(i);
  std::string from;
  if (at[i] == "from") {
    from = at.dotted(++i);
    if (at[i] != "import") return i - 1;
    if (!from.empty()) imports.push_back({from, line});
    if (!from.empty()) from += ".";
    if (at[i + 1] == "(") ++i;
  }
  do {
    Import& one = imports.emplace_back(Import{from + at.dotted(++i), line});
    if (at[i] != "as") continue;
    one.alias = at[i + 1];
    i += 2;
  } while (at[i] == ",");
  return i - 1;
}

/// Java, JavaScript, Rust and Go. Returns the position of the last token that it read.
std::size_t add_other_import(const Walker& at, std::size_t i, Family family,
                             std::vector<Import>& imports) {
  const int line = at.line(i);
  const auto is_string = [&](std::size_t j) { return at.is(j, Token::Kind::string); };
  if (at[i] == "import" ||
      (family == Family::javascript && (at[i] == "require" || at[i] == "from"))) {
    for (std::size_t j = i + (at[i + 1] == "(" ? 2 : 1); is_string(j); ++j) {
      const std::string name = at.unquoted(j);
      imports.push_back({name.starts_with("node:") ? name.substr(5) : name, at.line(j)});
    }
  }
  const bool is_named = family == Family::java
                            ? at[i] == "import"
                            : family == Family::other && (at[i] == "mod" || at[i] == "use");
  if (!is_named) return i;
  i += at[i + 1] == "static" ? 2 : 1;
  imports.push_back({at.dotted(i), line});
  return i - 1;
}

}  // namespace

std::set<std::string_view> defined_names(const std::vector<Token>& tokens, Family family) {
  const Walker at(tokens);
  const Strings introducers = family == Family::python
                                  ? Strings{"def", "class"}
                                  : Strings{"class", "struct", "interface", "enum", "record"};
  const Strings for_functions{
      family == Family::javascript ? "function" : "", family == Family::other ? "fn" : "",
      family == Family::other ? "func" : "", family == Family::other ? "type" : ""};
  const Strings controls{"if",       "for",          "while", "switch",   "catch",
                         "function", "synchronized", "try",   "constexpr"};
  const Strings body_starts = family == Family::cpp
                                  ? Strings{"{", "const", "noexcept", "override", "try"}
                                  : Strings{"{", "throws"};
  std::set<std::string_view> names;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (at.is_word(i + 1) && (is_one_of(at[i], introducers) || is_one_of(at[i], for_functions)))
      names.insert(at[i + 1]);
    if (at[i] == "(") open.push_back(i);
    if (at[i] != ")" || open.empty()) continue;
    const std::size_t name = open.back() - 1;
    open.pop_back();
    const bool has_body = is_one_of(at[i + 1], body_starts) ||
                          (at[name - 1] == "auto" && at[i + 1] == "-" && at[i + 2] == ">");
    if (family != Family::python && family != Family::other && has_body && at.is_word(name) &&
        !is_one_of(at[name], controls) && at[name - 1] != "new" && at[name - 1] != ".")
      names.insert(at[name]);
  }
  return names;
}

std::vector<Import> imports_in(const std::vector<Token>& tokens, Family family) {
  const Walker at(tokens);
  std::vector<Import> imports;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (is_c_or_cpp(family)) {
      add_include(at, i, imports);
    } else {
      i = family == Family::python ? add_python_import(at, i, imports)
                                   : add_other_import(at, i, family, imports);
    }
  }
  return imports;
}

}  // namespace grader
