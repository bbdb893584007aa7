// The definitions of C, C++, C# and Java.

#include <utility>

#include "languages/definitions.hpp"
#include "languages/syntax.hpp"

namespace grader {
namespace {

/// What `#define`, `typedef` and `using` make words stand for.
class TypeAliases {
 public:
  /// A built-in name is left for the compiler to replace, in the driver as in the source.
  void add(std::string_view name, TokenSpan meaning) {
    if (is_one_of(name, {"int", "long", "double", "float", "bool", "char", "ListNode", "TreeNode"}))
      return;
    const auto [known, is_new] = meanings_.emplace(name, meaning);
    if (!is_new && !std::ranges::equal(known->second, meaning, {}, &Token::text, &Token::text))
      add_unclear(name);
  }

  void add_unclear(std::string_view name) { unclear_.insert(name); }

  /// Empty if that cannot be told.
  std::optional<std::vector<Token>> expand(TokenSpan tokens) const {
    std::vector<Token> expanded;
    int steps = 2000;
    return append(tokens, expanded, 8, steps) ? std::optional(expanded) : std::nullopt;
  }

 private:
  bool append(TokenSpan tokens, std::vector<Token>& expanded, int depth, int& steps) const {
    for (const Token& token : tokens) {
      if (unclear_.contains(token.text) || --steps < 0 || depth == 0) return false;
      const auto alias = meanings_.find(token.text);
      if (alias == meanings_.end()) {
        expanded.push_back(token);
      } else if (!append(alias->second, expanded, depth - 1, steps)) {
        return false;
      }
    }
    return true;
  }

  std::map<std::string_view, TokenSpan> meanings_;
  std::set<std::string_view> unclear_;
};

std::vector<Token> without_directives(const std::vector<Token>& tokens, TypeAliases& aliases) {
  const TokenView at(tokens);
  std::vector<Token> code;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (at[i] != "#") {
      code.push_back(tokens[i]);
      continue;
    }
    std::size_t end = i + 1;
    while (end < tokens.size() && (at.line(end) == at.line(end - 1) || at[end - 1] == "\\")) ++end;
    const bool takes_arguments =
        at[i + 3] == "(" && at[i + 3].data() == at[i + 2].data() + at[i + 2].size();
    if (at[i + 1] == "define" && takes_arguments) aliases.add_unclear(at[i + 2]);
    if (at[i + 1] == "define") aliases.add(at[i + 2], tokens_between(tokens, i + 3, end));
    i = end - 1;
  }
  return code;
}

DefinedParameter typed_parameter(TokenSpan item) {
  if (DeclaredType unnamed = declared_type(item); unnamed.is_known()) return {"", unnamed};
  std::size_t name = item.size();
  for (int depth = 0; name > 0 && (depth > 0 || item[name - 1].text == "]"); --name)
    depth += item[name - 1].text == "]" ? 1 : item[name - 1].text == "[" ? -1 : 0;
  if (name == 0) return {};
  std::vector<Token> type(item.begin(), item.end());
  type.erase(type.begin() + static_cast<std::ptrdiff_t>(name) - 1);
  return {std::string(item[name - 1].text), declared_type(type)};
}

void add_typed_parameters(TokenSpan list, DefinedFunction& function) {
  if (list.size() == 1 && list[0].text == "void") return;
  for (const TokenSpan item : list_items(list)) {
    const auto end = std::ranges::find(item, "=", &Token::text);
    const auto are_dots = [](const Token& a, const Token& b) {
      return a.text == "." && b.text == ".";
    };
    if (item.empty() || item[0].text == "params" ||
        std::ranges::adjacent_find(item, are_dots) != item.end()) {
      function.takes_any = true;
      return;
    }
    function.parameters.push_back(typed_parameter({item.begin(), end}));
    if (end != item.end()) ++function.defaults;
  }
}

class TypedReader {
 public:
  TypedReader(std::string_view source, const Syntax& syntax)
      : syntax_(syntax),
        all_(tokenize(source, syntax)),
        tokens_(without_directives(all_, aliases_)),
        at_(tokens_),
        closing_(closing_brackets(tokens_)) {}

  Definitions read() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) i = step(i);
    return std::move(found_);
  }

 private:
  struct Scope {
    std::string type{};    ///< empty for a namespace
    std::string prefix{};  ///< of the whole names of the types in it
    bool is_public = true;
  };

  /// Returns the last token that it dealt with.
  std::size_t step(std::size_t i) {
    if (at_[i] == "(") return after_list(i);
    if (at_[i] == "[") return i == start_ ? end_statement(closing_[i]) : closing_[i];
    if (at_[i] == "{") return end_statement(open_scope(i) ? i : note_type_name(closing_[i]));
    if (at_[i] == "}") {
      if (scopes_.size() > 1) scopes_.pop_back();
      return end_statement(note_type_name(i));
    }
    if (at_[i] == ";") return end_statement(note_statement(i));
    if (at_[i] == ":" && is_one_of(at_[i - 1], {"public", "private", "protected"})) {
      scopes_.back().is_public = at_[i - 1] == "public";
      return end_statement(i);
    }
    has_value_ = has_value_ || at_[i] == "=";
    return i;
  }

  std::size_t end_statement(std::size_t last) {
    start_ = last + 1;
    has_value_ = false;
    return last;
  }

  /// As in `typedef struct { … } Name;`.
  std::size_t note_type_name(std::size_t brace) {
    if (syntax_.has_preprocessor && at_.is_word(brace + 1) && at_[brace + 2] == ";")
      found_.types.emplace_back(at_[brace + 1]);
    return brace;
  }

  std::size_t note_statement(std::size_t end) {
    if (at_[start_] == "typedef" && at_[start_ + 1] != "struct")
      aliases_.add(at_[end - 1], tokens_between(tokens_, start_ + 1, end - 1));
    if (at_[start_] == "using" && at_[start_ + 2] == "=")
      aliases_.add(at_[start_ + 1], tokens_between(tokens_, start_ + 3, end));
    if (std::size_t name = start_ + 1; at_[start_] == "namespace" && !syntax_.has_preprocessor)
      scopes_.back().prefix += at_.dotted(name) + ".";
    return end;
  }

  bool open_scope(std::size_t brace) {
    constexpr std::size_t most_scopes = 16;
    const std::string outer = scopes_.back().prefix;
    for (std::size_t i = start_; i < brace && !has_value_ && scopes_.size() < most_scopes; ++i) {
      if (std::size_t name = i + 1; at_[i] == "namespace" || at_[i] == "extern") {
        scopes_.push_back({"", syntax_.has_preprocessor ? outer : outer + at_.dotted(name) + "."});
        return true;
      }
      if (!is_one_of(at_[i], syntax_.type_words) || !at_.is_word(i + 1) ||
          is_one_of(at_[i - 1], {"<", ","}))
        continue;
      const std::string name(at_[i + 1]);
      found_.types.push_back(outer + name);
      if (!syntax_.has_generics) found_.types.push_back("struct " + name);  // as C spells it
      scopes_.push_back({name, outer + name + ".", !syntax_.has_preprocessor || at_[i] != "class"});
      return true;
    }
    return false;
  }

  /// The last token of the body that follows a list of parameters, if one does.
  std::optional<std::size_t> end_of_body(std::size_t close) const {
    const bool has_initialisers = at_[close + 1] == ":";
    for (std::size_t i = close + 1; i < tokens_.size(); i = closing_[i] + 1) {
      if (at_[i] == "{" && !(has_initialisers && at_.is_word(i - 1))) return closing_[i];
      if (at_[i] == "=" && at_[i + 1] == ">") {
        while (i < tokens_.size() && at_[i] != ";") i = closing_[i] + 1;
        return i;
      }
      if (contains(";=}", at_[i]) || (at_[i] == "(" && !has_initialisers)) break;
    }
    return std::nullopt;
  }

  std::size_t after_list(std::size_t open) {
    const std::size_t close = closing_[open];
    if (at_[open - 2] == "@") return end_statement(close);
    const auto end = !has_value_ && at_.is_word(open - 1) ? end_of_body(close) : std::nullopt;
    if (!end) return close;
    DefinedFunction function = heading_before(open);
    const auto list = aliases_.expand(tokens_between(tokens_, open + 1, close));
    if (list) add_typed_parameters(*list, function);
    // In C, empty brackets say nothing of the parameters.
    function.takes_any |= !list || (close == open + 1 && !syntax_.has_generics);
    add_used_names(tokens_between(tokens_, close, *end), function.uses);
    if (at_[open - 2] != "~") found_.functions.push_back(std::move(function));
    return end_statement(*end);
  }

  DefinedFunction heading_before(std::size_t open) const {
    const bool is_outside = at_[open - 2] == ":" && at_[open - 3] == ":";  // of its class
    const TokenSpan before = tokens_between(tokens_, start_, open - (is_outside ? 4 : 1));
    DefinedFunction function{std::string(at_[open - 1]),
                             is_outside ? std::string(at_[open - 4]) : scopes_.back().type};
    function.returns = declared_type(aliases_.expand(before).value_or(std::vector<Token>{}));
    function.is_public = scopes_.back().is_public &&
                         std::ranges::find(before, "private", &Token::text) == before.end();
    return function;
  }

  const Syntax& syntax_;
  TypeAliases aliases_;
  std::vector<Token> all_;
  std::vector<Token> tokens_;
  TokenView at_;
  std::vector<std::size_t> closing_;
  std::vector<Scope> scopes_ = std::vector<Scope>(1);
  std::size_t start_ = 0;   ///< of the present statement
  bool has_value_ = false;  ///< it has had an `=`
  Definitions found_;
};

}  // namespace

Definitions typed_definitions(std::string_view source, const Syntax& syntax) {
  return TypedReader(source, syntax).read();
}

}  // namespace grader
