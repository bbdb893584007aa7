#include "classroom/own_names.hpp"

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

/// Where a type such as `map<int, Node*>` that ends at a token has its name. Empty for a
/// comparison.
std::optional<std::size_t> generic_type_ending(const SourceTokens& at, std::size_t last) {
  constexpr std::size_t longest = 64;
  if (at[last] != ">") return std::nullopt;
  int depth = 0;
  for (std::size_t i = last; i > 0 && last - i < longest; --i) {
    depth += static_cast<int>(at[i] == ">") - static_cast<int>(at[i] == "<");
    if (depth == 0) return at.is_word(i - 1) ? std::optional(i - 1) : std::nullopt;
    if (at[i].size() == 1 && contains(";{}()=&|?", at[i])) break;
  }
  return std::nullopt;
}

bool is_typed(Family family) {
  return is_c_or_cpp(family) || family == Family::java;
}

/// The name of the type that comes right before a token, as in a declaration.
std::optional<std::size_t> type_before(const SourceTokens& at, std::size_t i) {
  const Strings leads_to_use{"return", "else",   "do",     "new",    "using", "case",
                             "throw",  "import", "static", "assert", "yield", "sizeof"};
  if (!is_typed(at.family) || i == 0 || !at.directives[i - 1].empty()) return std::nullopt;
  if (at.is_word(i - 1))
    return is_one_of(at[i - 1], leads_to_use) ? std::nullopt : std::optional(i - 1);
  if (at[i - 1] == "]" && at[i - 2] == "[") return type_before(at, i - 2);
  return generic_type_ending(at, i - 1);
}

/// The parts between the bracket at `open` and its partner, each from its first token to its end.
struct List {
  std::vector<std::pair<std::size_t, std::size_t>> parts;
  std::size_t close = 0;
};

List list_at(const SourceTokens& at, std::size_t open) {
  constexpr std::size_t longest = 2000;
  List list;
  std::size_t start = open + 1;
  int depth = 0;
  for (list.close = open; list.close < std::min(at.tokens.size(), open + longest); ++list.close) {
    const std::string_view text = at[list.close];
    depth += static_cast<int>(is_one_of(text, {"(", "[", "{"})) -
             static_cast<int>(is_one_of(text, {")", "]", "}"}));
    if (const auto type =
            is_typed(at.family) ? generic_type_ending(at, list.close) : std::nullopt) {
      // The commas of `map<int, int>` part nothing.
      for (; !list.parts.empty() && start > *type && *type > open; list.parts.pop_back())
        start = list.parts.back().first;
    }
    if (depth > 1 || (depth == 1 && text != ",")) continue;
    if (list.close > start) list.parts.emplace_back(start, list.close);
    start = list.close + 1;
    if (depth == 0) break;
  }
  return list;
}

std::string text_of(const SourceTokens& at, std::size_t begin, std::size_t end) {
  std::string text;
  for (std::size_t i = begin; i < end; ++i) text += at[i];
  return text;
}

/// As in `sort(a, a + n)` and `sort(v.begin(), v.end())`.
bool passes_range(const SourceTokens& at, const List& arguments) {
  if (at.family != Family::cpp || arguments.parts.size() < 2) return false;
  const std::string first = text_of(at, arguments.parts[0].first, arguments.parts[0].second);
  const std::string second = text_of(at, arguments.parts[1].first, arguments.parts[1].second);
  return contains(first, "begin(") || second.starts_with(first.substr(0, first.find('+')) + "+");
}

std::size_t column_of(const SourceTokens& at, std::size_t i) {
  const auto offset = static_cast<std::size_t>(at[i].data() - at.file.text.data());
  return offset - (offset == 0 ? 0 : at.file.text.rfind('\n', offset - 1) + 1);
}

std::size_t end_of_body(const SourceTokens& at, std::size_t name, std::size_t close) {
  std::size_t end = close + 1;
  if (at.family == Family::python) {
    const std::size_t own = column_of(at, name - 1);
    while (end < at.tokens.size() &&
           (at.tokens[end].line == at.tokens[end - 1].line || column_of(at, end) > own))
      ++end;
    return end;
  }
  while (!is_one_of(at[end], {"{", ";", ""})) ++end;
  return at[end] == "{" ? list_at(at, end).close : end;
}

bool defines_function(const SourceTokens& at, std::size_t i) {
  if (at[i + 1] != "(" || at[i - 1] == ".") return false;
  if (is_one_of(at[i - 1], {"def", "function", "fn", "func"})) return true;
  return at.family != Family::python && at.family != Family::other && at[i - 1] != "new" &&
         is_one_of(at[list_at(at, i + 1).close + 1],
                   {"{", "throws", "const", "noexcept", "override"});
}

/// Whether what is assigned at a token may be a function.
bool may_be_function(const SourceTokens& at, std::size_t value, std::string_view name) {
  if (at[value] == "[") return at.family == Family::cpp;
  return at[value] != name && (at.is_word(value) || at[value] == "(") &&
         !is_one_of(lower_case(at[value]), {"true", "false", "list", "new"});
}

}  // namespace

SourceTokens::SourceTokens(const SourceFile& of, Family in)
    : file(of),
      family(in),
      tokens(code_in(of.text, in)),
      imports(imports_in(tokens, in)),
      directives(tokens.size()) {
  for (std::size_t i = 0; i < tokens.size() && is_c_or_cpp(family); ++i) {
    const bool goes_on = i > 0 && (tokens[i - 1].line == tokens[i].line || (*this)[i - 1] == "\\");
    directives[i] = goes_on ? directives[i - 1] : ((*this)[i] == "#" ? (*this)[i + 1] : "");
  }
}

OwnName::OwnName(std::string_view name, const std::vector<SourceTokens>& sources) {
  for (const SourceTokens& at : sources) {
    for (std::size_t i = 0; i < at.tokens.size(); ++i) {
      if (is_one_of(at[i], {"class", "struct", "interface", "enum", "record", "namespace", "impl"}))
        types_.insert(at[i + 1]);
    }
  }
  for (const SourceTokens& at : sources) read(at, name);
}

void OwnName::read(const SourceTokens& at, std::string_view name) {
  std::vector<bool> braces;  // whether each opens a class
  bool opens_class = false;
  bool is_declaring = false;  // as after `int a` in `int a[9], b[9];`
  int brackets = 0;
  for (std::size_t i = 0; i < at.tokens.size(); ++i) {
    brackets += static_cast<int>(is_one_of(at[i], {"(", "["})) -
                static_cast<int>(is_one_of(at[i], {")", "]"}));
    if (at[i] == "{") braces.push_back(opens_class);
    if (at[i] == "}" && !braces.empty()) braces.pop_back();
    opens_class = is_one_of(at[i], {"class", "struct", "interface", "enum", "impl"}) ||
                  (opens_class && !is_one_of(at[i], {"{", ";", "("}));
    if (is_one_of(at[i], {";", "{", "}"})) {
      is_declaring = false;
      brackets = 0;
    }
    if (!at.is_word(i)) continue;
    const auto type = type_before(at, i - (is_one_of(at[i - 1], {"*", "&"}) && i > 1 ? 1 : 0));
    const bool is_assigned = at[i + 1] == "=" && at[i + 2] != "=";
    const std::string_view made = !is_assigned ? "" : at[i + (at[i + 2] == "new" ? 3 : 2)];
    if (types_.contains(made) || (type && types_.contains(at[*type]))) own_objects_.insert(at[i]);
    if (is_one_of(made, {"[", "list"}) ||
        (type && at[*type + 1] == "<" && !types_.contains(at[*type])))
      library_objects_.insert(at[i]);
    const bool follows_type = type_before(at, i).has_value();
    const bool is_listed = is_declaring && brackets == 0 && at[i - 1] == ",";
    is_declaring |= follows_type && brackets == 0;
    if (at[i] != name) continue;
    const bool is_macro = at[i - 1] == "define" && at[i - 2] == "#";
    const bool is_prototype = follows_type && at[i + 1] == "(" && (braces.empty() || braces.back());
    if ((defines_function(at, i) || is_prototype) && !is_macro)
      add_function(at, i, !braces.empty() && braces.back());
    if (defines_function(at, i) || follows_type || is_listed || is_macro)
      declarations_.emplace(&at, i);
    // A parameter or a loop's variable, as in `void run(void (*sort)(int*))` and `for sort in`.
    const bool is_given = is_one_of(at[i + 1], {",", ")", "in", "of"}) &&
                          (is_typed(at.family) ? follows_type || is_one_of(at[i - 1], {"*", "&"})
                                               : is_one_of(at[i - 1], {"(", ",", "for", "const"}));
    is_variable_ |= is_macro || is_given || types_.contains(name) ||
                    (is_assigned && at[i - 1] != "." && may_be_function(at, i + 2, name));
  }
}

void OwnName::add_function(const SourceTokens& at, std::size_t i, bool is_in_class) {
  List parameters = list_at(at, i + 1);
  auto& parts = parameters.parts;
  Function function{&at, i, end_of_body(at, i, parameters.close)};
  const std::string first = parts.empty() ? "" : text_of(at, parts[0].first, parts[0].second);
  const bool has_self = is_one_of(first, {"self", "cls", "&self", "&mutself"});
  if (has_self || first == "void") parts.erase(parts.begin());
  function.is_method = has_self || is_in_class || at[i - 1] == ":";
  for (std::size_t j = i; j > 0 && i - j < 12 && !is_one_of(at[j], {";", "{", "}"}); --j)
    function.is_static |= at[j] == "static";
  for (const auto& [begin, end] : parts) {
    const std::string text = text_of(at, begin, end);
    const bool takes_rest = contains(text, "...") || text.starts_with('*');
    if (!takes_rest && !contains(text, "=")) ++function.least_arguments;
    function.most_arguments += takes_rest ? 1000 : 1;
  }
  function.takes_range = parts.size() >= 2 && text_of(at, parts[0].first, parts[0].second - 1) ==
                                                  text_of(at, parts[1].first, parts[1].second - 1);
  if (at.family == Family::javascript) {  // where any count of arguments will do
    function.least_arguments = 0;
    function.most_arguments = SIZE_MAX;
  }
  functions_.push_back(function);
}

bool OwnName::is_own_receiver(const SourceTokens& at, std::size_t receiver, const Function& method,
                              std::size_t call) const {
  const std::string_view name =
      at[receiver - (text_of(at, receiver - 1, receiver + 1) == "()" ? 2 : 0)];
  const bool is_module = method.source != &at && fs::path(method.source->file.name).stem() == name;
  if (types_.contains(name) || (is_module && !is_typed(at.family))) return true;
  if (!method.is_method) return false;
  if (is_one_of(name, {"this", "self", "super"}) || own_objects_.contains(name)) return true;
  const bool is_class = at.is_word(receiver) && lower_case(name)[0] != name[0];
  // A method that passes the work on to another object's of its name is a wrapper.
  const bool is_inside = method.source == &at && method.begin < call && call < method.end;
  return !method.is_static && !is_class && !is_inside && !library_objects_.contains(name);
}

bool OwnName::is_meant(const SourceTokens& at, std::size_t i) const {
  if (declarations_.contains({&at, i})) return true;
  if (at[i + 1] != "(") return is_variable_ || !functions_.empty() || !declarations_.empty();
  const List arguments = list_at(at, i + 1);
  const bool is_range = passes_range(at, arguments);
  const bool is_member = at[i - 1] == "." || (at[i - 1] == ">" && at[i - 2] == "-");
  const auto fits = [&](const Function& function) {
    const std::size_t count = arguments.parts.size();
    if (count < function.least_arguments || count > function.most_arguments ||
        (is_range && !function.takes_range))
      return false;
    if (is_member) return is_own_receiver(at, i - (at[i - 1] == "." ? 2 : 3), function, i);
    return !function.is_method || is_typed(at.family) || at[i - 1] == ":";
  };
  return (is_variable_ && !is_member && !is_range) || std::ranges::any_of(functions_, fits);
}

}  // namespace grader
