#include "course/grading/own_names.hpp"

namespace grader {
namespace {

/// With the code between the braces of strings that hold some.
std::vector<Token> code_in(std::string_view source, const Syntax& syntax) {
  std::vector<Token> tokens;
  for (const Token& token : tokenize(source, syntax)) {
    const bool has_code = token.kind == Token::Kind::string && syntax.holds_code != nullptr &&
                          syntax.holds_code(tokens.empty() ? "" : tokens.back().text, token.text);
    tokens.push_back(token);
    int line = token.line;
    for (std::size_t at = 0; has_code && at < token.text.size(); ++at) {
      const std::string_view rest = token.text.substr(at);
      if (rest[0] == '\n') ++line;
      if (rest.starts_with("{{")) ++at;
      if (rest[0] != '{' || rest.starts_with("{{")) continue;
      for (const Token& inner : tokenize(rest.substr(0, rest.find_first_of("{}", 1)), syntax))
        tokens.push_back({inner.kind, inner.text, line + inner.line - 1});
      tokens.push_back({Token::Kind::symbol, "}", tokens.back().line});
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

/// The name of the type that comes right before a token, as in a declaration.
std::optional<std::size_t> type_before(const SourceTokens& at, std::size_t i) {
  const Strings leads_to_use{"return", "else",   "do",     "new",    "using", "case",
                             "throw",  "import", "static", "assert", "yield", "sizeof"};
  if (!at.syntax.types_come_first || i == 0 || !at.directives[i - 1].empty()) return std::nullopt;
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
  List list{{}, open < at.closers.size() ? std::max(at.closers[open], open) : open};
  std::size_t start = open + 1;
  for (std::size_t i = start; i <= list.close;
       i = i < list.close ? std::max(i, at.closers[i]) + 1 : i + 1) {
    // The commas of `map<int, int>` part nothing.
    if (const auto type = at.syntax.types_come_first ? generic_type_ending(at, i) : std::nullopt) {
      for (; !list.parts.empty() && start > *type && *type > open; list.parts.pop_back())
        start = list.parts.back().first;
    }
    if (i < list.close && at[i] != ",") continue;
    if (i > start) list.parts.emplace_back(start, i);
    start = i + 1;
  }
  return list;
}

/// As far as it may matter.
std::string text_of(const SourceTokens& at, std::size_t begin, std::size_t end) {
  constexpr std::size_t most_tokens = 32;
  std::string text;
  for (std::size_t i = begin; i < std::min(end, begin + most_tokens); ++i) text += at[i];
  return text;
}

bool is_integer_type(std::string_view word) {
  return is_one_of(word, {"int", "long", "short", "unsigned", "size_t", "ll", "int64_t"});
}

std::size_t column_of(const SourceTokens& at, std::size_t i) {
  const auto offset = static_cast<std::size_t>(at[i].data() - at.file.text.data());
  return offset - (offset == 0 ? 0 : at.file.text.rfind('\n', offset - 1) + 1);
}

std::size_t end_of_body(const SourceTokens& at, std::size_t name, std::size_t close) {
  std::size_t end = close + 1;
  if (at.syntax.is_indented) {
    const std::size_t own = column_of(at, name - 1);
    while (end < at.tokens.size() &&
           (at.tokens[end].line == at.tokens[end - 1].line || column_of(at, end) > own))
      ++end;
    return end;
  }
  while (!is_one_of(at[end], {"{", ";", ""})) ++end;
  return at[end] == "{" ? at.closers[end] : end;
}

bool defines_function(const SourceTokens& at, std::size_t i) {
  if (is_one_of(at[i - 1], at.syntax.function_words)) return true;
  if (at.syntax.names_function != nullptr && at.syntax.names_function(TokenView(at.tokens), i))
    return true;
  if (at[i + 1] != "(" || at[i - 1] == ".") return false;
  return at[i - 1] != "new" && is_one_of(at[at.closers[i + 1] + 1], at.syntax.body_starts);
}

/// Whether what is assigned at a token may be a function.
bool may_be_function(const SourceTokens& at, std::size_t value, std::string_view name) {
  if (at[value] == "[") return at.syntax.has_iterators;
  return at[value] != name && (at.is_word(value) || at[value] == "(") &&
         !is_one_of(lower_case(at[value]), {"true", "false", "list", "new"});
}

}  // namespace

SourceTokens::SourceTokens(const SourceFile& of, const Syntax& in)
    : file(of),
      syntax(in),
      tokens(code_in(of.text, in)),
      imports(imports_in(tokens, in)),
      closers(tokens.size()),
      directives(tokens.size()) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text.size() != 1) continue;
    if (contains("([{", tokens[i].text)) {
      closers[open.emplace_back(i)] = tokens.size();
    } else if (contains(")]}", tokens[i].text) && !open.empty()) {
      closers[open.back()] = i;
      open.pop_back();
    }
  }
  for (std::size_t i = 0; i < tokens.size() && syntax.has_preprocessor; ++i) {
    const bool goes_on = i > 0 && (tokens[i - 1].line == tokens[i].line || (*this)[i - 1] == "\\");
    directives[i] = goes_on ? directives[i - 1] : ((*this)[i] == "#" ? (*this)[i + 1] : "");
  }
}

OwnName::OwnName(std::string_view name, const std::vector<SourceTokens>& sources) {
  for (const SourceTokens& at : sources) {
    for (std::size_t i = 0; i < at.tokens.size(); ++i) {
      if (is_one_of(at[i], at.syntax.type_words) || at[i] == "namespace" || at[i] == "impl")
        types_.insert(at[i + 1]);
    }
    modules_.insert(fs::path(at.file.name).stem());
  }
  for (const SourceTokens& at : sources) {
    for (const Import& import : at.imports) {
      if (modules_.contains(import.name.substr(import.name.rfind('.') + 1)))
        modules_.insert(import.alias);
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
    // `struct Node* f() {` opens no class, and `class Node(val n: Int) {` does.
    const bool ends_heading =
        at[i] == "{" || at[i] == ";" || (at[i] == "(" && at.syntax.types_come_first);
    opens_class =
        is_one_of(at[i], at.syntax.type_words) || at[i] == "impl" || (opens_class && !ends_heading);
    if (is_one_of(at[i], {";", "{", "}"})) {
      is_declaring = false;
      brackets = 0;
    }
    if (!at.is_word(i)) continue;
    note_object(at, i);
    const bool is_assigned = at[i + 1] == "=" && at[i + 2] != "=";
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
    const bool is_given =
        is_one_of(at[i + 1], {",", ")", "in", "of"}) &&
        (at.syntax.types_come_first ? follows_type || is_one_of(at[i - 1], {"*", "&"})
                                    : is_one_of(at[i - 1], {"(", ",", "for", "const"}));
    is_variable_ |= is_macro || is_given || types_.contains(name) ||
                    (is_assigned && at[i - 1] != "." && may_be_function(at, i + 2, name));
  }
}

/// What a declaration or an assignment says of the variable at that token.
void OwnName::note_object(const SourceTokens& at, std::size_t i) {
  const auto type = type_before(at, i - (is_one_of(at[i - 1], {"*", "&"}) && i > 1 ? 1 : 0));
  const bool is_assigned = at[i + 1] == "=" && at[i + 2] != "=";
  const std::string_view made = !is_assigned ? "" : at[i + (at[i + 2] == "new" ? 3 : 2)];
  if (types_.contains(made) || (type && types_.contains(at[*type]))) own_objects_.insert(at[i]);
  if (is_one_of(made, {"[", "list", "input"}) ||
      (type && at[*type + 1] == "<" && !types_.contains(at[*type])))
    library_objects_.insert(at[i]);
  if (is_one_of(made, {"None", "null"}) || is_one_of(at[i + 1], {"in", "of"})) nodes_.insert(at[i]);
  if (type && (at[i - 1] == "*" || at[i + 1] == "[")) {
    pointers_.insert(at[i]);
  } else if (type && is_integer_type(at[*type])) {
    integers_.insert(at[i]);
  }
  if (at[i - 1] == "define" && at[i + 1] == "(" && contains(text_of(at, i, i + 12), "begin("))
    range_macros_.insert(at[i]);
  const std::string_view from =
      made == "require" ? at[i + 4] : (at[i + 1] == "from" ? at[i + 2] : "");
  if (from.size() > 2 && from[1] == '.' && contains("\"'`", from.substr(0, 1)))
    modules_.emplace(at[i]);
}

void OwnName::add_function(const SourceTokens& at, std::size_t i, bool is_in_class) {
  std::size_t open = i + 1;
  while (open < i + 64 && at[open] != "(") ++open;
  List parameters = list_at(at, open);
  auto& parts = parameters.parts;
  Function function{&at, i, end_of_body(at, i, parameters.close)};
  const std::string first = parts.empty() ? "" : text_of(at, parts[0].first, parts[0].second);
  // A function that extends a type has it before a dot, or as a parameter marked `this`.
  const bool takes_this = !parts.empty() && at[parts[0].first] == "this";
  const bool has_self = is_one_of(first, {"self", "cls", "&self", "&mutself"});
  if (has_self || first == "void") parts.erase(parts.begin());
  function.is_method =
      has_self || is_in_class || is_one_of(at[i - 1], {":", "."}) || at[i - 2] == "staticmethod";
  for (std::size_t j = i; j > 0 && i - j < 12 && !is_one_of(at[j], {";", "{", "}"}); --j)
    function.is_static |= at[j] == "static" && !takes_this;
  for (const auto& [begin, end] : parts) {
    const std::string text = text_of(at, begin, end);
    const bool takes_rest = contains(text, "...") || text.starts_with('*');
    if (!takes_rest && !contains(text, "=")) ++function.least_arguments;
    function.most_arguments += takes_rest ? 1000 : 1;
  }
  if (takes_this && function.least_arguments > 0) --function.least_arguments;
  const auto type_of = [&](std::size_t part) {
    return text_of(at, parts[part].first, parts[part].second - 1);
  };
  const auto is_integer = [&](std::size_t part) {
    std::size_t next = parts[part].first;
    while (at[next] == "const" || is_integer_type(at[next])) ++next;
    return next > parts[part].first && at[next - 1] != "const" && at[next] != "*" &&
           at[next + 1] != "[";
  };
  function.takes_pair = parts.size() >= 2 && type_of(0) == type_of(1);
  function.takes_range = parts.size() >= 2 && !is_integer(0) && !is_integer(1);
  functions_.push_back(function);
}

bool OwnName::is_own_receiver(const SourceTokens& at, std::size_t receiver, const Function& method,
                              std::size_t call) const {
  const std::string_view name =
      at[receiver - (text_of(at, receiver - 1, receiver + 1) == "()" ? 2 : 0)];
  const bool is_module = method.source != &at && modules_.contains(std::string(name));
  if (types_.contains(name) || (is_module && !at.syntax.types_come_first)) return true;
  if (!method.is_method) return false;
  if (is_one_of(name, {"this", "self", "super"}) || own_objects_.contains(name)) return true;
  const bool is_class = at.is_word(receiver) && lower_case(name)[0] != name[0];
  // A method that passes the work on to another object's of its name is a wrapper.
  const bool is_inside =
      method.source == &at && method.begin < call && call < method.end && !nodes_.contains(name);
  return !method.is_static && !is_class && !is_inside && !library_objects_.contains(name);
}

/// Only a language whose types come first chooses among functions of one name by their arguments.
bool OwnName::fits_arguments(const SourceTokens& at, std::size_t call,
                             const Function& function) const {
  if (!at.syntax.types_come_first) return true;
  const auto parts = list_at(at, call + 1).parts;
  const bool is_macro = !parts.empty() && range_macros_.contains(at[parts[0].first]);
  const std::size_t count = parts.size() + (is_macro ? 1 : 0);
  if (count < function.least_arguments || count > function.most_arguments) return false;
  if (!at.syntax.has_iterators || count < 2) return true;
  if (is_macro) return function.takes_range;
  const std::string first = text_of(at, parts[0].first, parts[0].second);
  const std::string second = text_of(at, parts[1].first, parts[1].second);
  const auto points = [&](const auto& part) {
    const std::string_view name = at[part.first];
    const bool is_whole = part.second == part.first + 1 || at[part.first + 1] == "+";
    return (is_whole && pointers_.contains(name) && !integers_.contains(name)) ||
           contains_any(text_of(at, part.first, part.second), {"begin(", "end("});
  };
  // As in `sort(a, a + n)` and `sort(v.begin(), v.end())`.
  if (points(parts[0]) && points(parts[1]) && !contains(second, "-")) return function.takes_range;
  return function.takes_pair || integers_.contains(at[parts[0].first]) ||
         !second.starts_with(first.substr(0, first.find('+')) + "+");
}

bool OwnName::is_meant(const SourceTokens& at, std::size_t i) const {
  if (declarations_.contains({&at, i})) return true;
  if (at[i + 1] != "(") return is_variable_ || !functions_.empty() || !declarations_.empty();
  const bool is_member = at[i - 1] == "." || (at[i - 1] == ">" && at[i - 2] == "-");
  const auto fits = [&](const Function& function) {
    if (!fits_arguments(at, i, function)) return false;
    if (is_member) return is_own_receiver(at, i - (at[i - 1] == "." ? 2 : 3), function, i);
    return !function.is_method || at.syntax.has_implicit_this || at[i - 1] == ":";
  };
  const Function takes_any{.most_arguments = SIZE_MAX};
  return (is_variable_ && !is_member && fits_arguments(at, i, takes_any)) ||
         std::ranges::any_of(functions_, fits);
}

}  // namespace grader
