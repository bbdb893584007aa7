#include "classroom/forbidden.hpp"

#include "language/leading_includes.hpp"
#include "language/shortcut.hpp"
#include "lexer/outline.hpp"

namespace grader {
namespace {

/// With the code between the braces of Python's f-strings and JavaScript's templates.
std::vector<Token> code_in(std::string_view source, Family family) {
  std::vector<Token> tokens;
  for (const Token& token : tokenize(source, family)) {
    const bool has_code =
        token.kind == Token::Kind::string &&
        (family == Family::python
             ? !tokens.empty() && is_one_of(lower_case(tokens.back().text), {"f", "rf", "fr"})
             : family == Family::javascript && token.text.starts_with('`'));
    tokens.push_back(token);
    int line = token.line;
    for (std::size_t at = 0; has_code && at < token.text.size(); ++at) {
      const std::string_view rest = token.text.substr(at);
      if (rest[0] == '\n') ++line;
      if (rest.starts_with("{{")) ++at;
      if (rest[0] != '{' || rest.starts_with("{{")) continue;
      for (const Token& inner : tokenize(rest.substr(0, rest.find_first_of("{}", 1)), family))
        tokens.push_back({inner.kind, inner.text, line + inner.line - 1});
    }
  }
  return tokens;
}

struct Reading {
  const SourceFile& file;
  Family family;
  std::vector<Token> tokens = code_in(file.text, family);
  std::vector<Import> imports = imports_in(tokens, family);

  std::string_view operator[](std::size_t i) const {
    return i < tokens.size() ? tokens[i].text : "";
  }
  bool is_word(std::size_t i) const {
    return i < tokens.size() && tokens[i].kind == Token::Kind::word;
  }

  /// Whether a type such as `map<int, Node*>` ends at a token, rather than a comparison.
  bool ends_generic_type(std::size_t last) const {
    if ((*this)[last] != ">") return false;
    const std::size_t longest = 64;
    int depth = 0;
    for (std::size_t i = last; i > 0 && last - i < longest; --i) {
      const std::string_view text = (*this)[i];
      depth += static_cast<int>(text == ">") - static_cast<int>(text == "<");
      if (depth == 0) return is_word(i - 1);
      if (text.size() == 1 && contains(";{}()=&|?", text)) return false;
    }
    return false;
  }

  /// For each token, the preprocessor's directive that it is in, such as `define`.
  std::vector<std::string_view> directives() const {
    std::vector<std::string_view> found(tokens.size());
    for (std::size_t i = 0; i < tokens.size() && is_c_or_cpp(family); ++i) {
      const bool goes_on =
          i > 0 && (tokens[i - 1].line == tokens[i].line || (*this)[i - 1] == "\\");
      found[i] = goes_on ? found[i - 1] : ((*this)[i] == "#" ? (*this)[i + 1] : "");
    }
    return found;
  }
};

/// Its functions and types, and its variables.
void add_own_names(const Reading& at, std::set<std::string_view>& own) {
  own.merge(defined_names(at.tokens, at.family));
  const std::vector<std::string_view> directives = at.directives();
  const Strings leads_to_use{"return", "else",    "do",        "new",      "using",     "typename",
                             "const",  "static",  "typedef",   "case",     "throw",     "import",
                             "public", "private", "protected", "final",    "inline",    "extends",
                             "await",  "in",      "of",        "volatile", "constexpr", "mutable"};
  int brackets = 0;
  bool is_declaring = false;  // as after `int a` in `int a[9], b[9];`
  for (std::size_t i = 0; i < at.tokens.size(); ++i) {
    brackets += static_cast<int>(is_one_of(at[i], {"(", "["})) -
                static_cast<int>(is_one_of(at[i], {")", "]"}));
    if (is_one_of(at[i], {";", "{", "}"})) {
      is_declaring = false;
      brackets = 0;
    }
    if (!at.is_word(i) || at[i - 1] == ".") continue;
    const bool is_assigned = at[i + 1] == "=" && at[i + 2] != "=";
    const bool follows_name = at.is_word(i - 1) && !is_one_of(at[i - 1], leads_to_use);
    const bool follows_type = (follows_name || at.ends_generic_type(i - 1)) &&
                              directives[i - 1].empty() && at.family != Family::python &&
                              at.family != Family::javascript && at.family != Family::other;
    const bool is_macro = at[i - 1] == "define" && at[i - 2] == "#";
    const bool is_listed = is_declaring && brackets == 0 && at[i - 1] == "," &&
                           is_one_of(at[i + 1], {"(", "[", ",", ";"});
    is_declaring |= follows_type && brackets == 0;
    if (is_assigned || follows_type || is_listed || is_macro) own.insert(at[i]);
  }
}

/// A forbidden name, with what it must be reached through.
struct Target {
  std::string name;
  std::string owner;  ///< `std` or `Arrays`; empty for any
  bool is_scoped = false;

  explicit Target(const std::string& rule) : is_scoped(contains(rule, "::")) {
    const Strings steps = split_at(replace_all(rule, "::", "."), '.');
    if (!steps.empty()) name = steps.back();
    if (steps.size() > 1) owner = steps[steps.size() - 2];
  }

  bool is_owner(std::string_view word, const Reading& at) const {
    const auto renames = [&](const Import& import) {
      return import.alias == word && import.name.ends_with(owner);
    };
    return word == owner || (owner == "std" && word == "ranges") ||
           std::any_of(at.imports.begin(), at.imports.end(), renames);
  }

  /// Whether the name alone can mean the library's.
  bool is_in_reach(const Reading& at) const {
    if (owner.empty() || (is_scoped && at.family == Family::cpp)) return true;
    return std::any_of(at.imports.begin(), at.imports.end(), [&](const Import& import) {
      const std::string whole = "." + import.name;
      return whole.ends_with("." + owner + "." + name) || whole.ends_with("." + owner + ".*");
    });
  }
};

int line_of_call(const Target& target, const Reading& at, const std::set<std::string_view>& own) {
  const std::vector<std::string_view> directives = at.directives();
  const bool is_own = own.contains(target.name);
  const bool in_reach = target.is_in_reach(at);
  for (std::size_t i = 0; i < at.tokens.size(); ++i) {
    if (at[i] != target.name || directives[i] == "include") continue;
    const bool is_scoped = at[i - 1] == ":" && at[i - 2] == ":";
    const bool is_member = at[i - 1] == "." || (at[i - 1] == ">" && at[i - 2] == "-");
    const std::size_t before = i - (is_scoped || at[i - 1] == ">" ? 3 : 2);
    const bool is_qualified = is_member || (is_scoped && at.is_word(before));
    const bool is_used = at[i + 1] == "(" || (at[i + 1] == "<" && at.family != Family::python) ||
                         directives[i] == "define";
    const bool by_owner = is_qualified && (target.owner.empty() ? is_scoped && at[before] == "std"
                                                                : target.is_owner(at[before], at));
    const bool by_name = !is_own && is_used && in_reach && (target.owner.empty() || !is_qualified);
    if (by_owner || by_name) return at.tokens[i].line;
  }
  return 0;
}

/// `cstring` and `string.h` are one header.
bool is_same_header(const std::string& name, const std::string& rule) {
  return name == rule || (name.ends_with(".h") && "c" + name == rule + ".h") ||
         (rule.ends_with(".h") && "c" + rule == name + ".h");
}

std::optional<Breach> breach_of_header(const std::string& rule, const Reading& at,
                                       const std::set<std::string_view>& own) {
  const Message plain =
      tr("this assignment forbids {}", "이 과제에서는 {}을(를) 쓸 수 없습니다", rule);
  for (const Import& import : at.imports) {
    if (is_c_or_cpp(at.family) ? is_same_header(import.name, rule)
                               : import.name == rule || import.name.starts_with(rule + "."))
      return Breach{at.file.name, import.line, plain};
    if (import.name == whole_library && is_standard_header(rule)) {
      return Breach{
          at.file.name, import.line,
          plain + tr(", which {} includes", ". {}에 그 헤더가 들어 있습니다", whole_library)};
    }
  }
  const bool may_name_a_member = contains(rule, ".") && !is_c_or_cpp(at.family);
  const int line = may_name_a_member ? line_of_call(Target(rule), at, own) : 0;
  return line > 0 ? std::optional(Breach{at.file.name, line, plain}) : std::nullopt;
}

}  // namespace

std::vector<Breach> breaches_of(const Forbidden& forbidden, const Submission& submission) {
  std::vector<Breach> breaches;
  if (forbidden.headers.empty() && forbidden.calls.empty()) return breaches;
  std::vector<Reading> readings;
  std::set<std::string_view> own;
  for (const SourceFile& file : submission.files) {
    readings.push_back({file, submission.language->family});
    add_own_names(readings.back(), own);
  }
  for (const Reading& at : readings) {
    for (const std::string& rule : forbidden.headers) {
      if (auto breach = breach_of_header(rule, at, own)) breaches.push_back(std::move(*breach));
    }
    for (const std::string& rule : forbidden.calls) {
      const int line = line_of_call(Target(rule), at, own);
      if (line == 0) continue;
      breaches.push_back(
          {at.file.name, line,
           tr("this assignment forbids {}", "이 과제에서는 {}을(를) 쓸 수 없습니다", rule)});
    }
  }
  return breaches;
}

}  // namespace grader
