#include "languages/definitions.hpp"

#include "languages/syntax.hpp"

namespace grader {
namespace {

std::optional<Type::Scalar> scalar_named(const std::string& words) {
  using enum Type::Scalar;
  static const std::pair<Type::Scalar, Strings> names[] = {
      {int32, {"int", "Int", "Integer", "int32_t", "signed", "signed int", "number"}},
      {int64,
       {"long", "Long", "long int", "long long", "long long int", "int64_t", "size_t", "unsigned",
        "unsigned int", "unsigned long", "unsigned long long", "uint32_t", "uint64_t", "uint",
        "ulong"}},
      {real, {"double", "Double", "float", "Float", "long double"}},
      {boolean, {"bool", "_Bool", "boolean", "Boolean"}},
      {string, {"string", "String", "str"}},
      {character, {"char", "Char", "Character", "character"}},
      {list_node, {"ListNode", "struct ListNode"}},
      {tree_node, {"TreeNode", "struct TreeNode"}},
      {none, {"void", "None", "Unit"}}};
  for (const auto& [scalar, spellings] : names) {
    if (is_one_of(words, spellings)) return scalar;
  }
  return std::nullopt;
}

/// Without qualifiers, annotations and the steps before a name, none of which changes the values.
Strings telling_words(TokenSpan tokens) {
  static const Strings qualifiers = split_words(
      "const final volatile register static inline constexpr extern virtual public private "
      "protected internal synchronized override unsafe & ?");
  Strings words;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    const bool ends_step = (text == "." || text == ":") && i > 0 &&
                           tokens[i - 1].kind == Token::Kind::word && !words.empty();
    if (ends_step) {
      words.pop_back();
      i += text == ":" ? 1 : 0;
    } else if (text == "@" || (text == "|" && i + 1 < tokens.size() &&
                               is_one_of(tokens[i + 1].text, {"None", "null"}))) {
      ++i;
    } else if (!is_one_of(text, qualifiers)) {
      words.emplace_back(text);
    }
  }
  return words;
}

class TypeReader {
 public:
  explicit TypeReader(Strings words) : words_(std::move(words)) {}

  std::optional<DeclaredType> whole() {
    constexpr std::size_t longest = 60;
    const auto type = words_.size() <= longest ? read() : std::nullopt;
    return next_ == words_.size() ? type : std::nullopt;
  }

 private:
  std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? std::string_view(words_[next_ + ahead]) : "";
  }

  bool take(std::string_view word) {
    const bool is_next = peek() == word;
    if (is_next) ++next_;
    return is_next;
  }

  std::optional<DeclaredType> read() {
    Strings name;
    while (!peek().empty() && !contains("<>[]*,", peek())) name.push_back(words_[next_++]);
    const bool has_argument = peek() == "<" || (peek() == "[" && !scalar_named(join(name, " ")) &&
                                                !is_one_of(peek(1), {"]", ","}));
    std::optional<DeclaredType> type =
        has_argument ? holding(join(name, " ")) : plain(join(name, " "));
    if (type && type->type.is_node()) take("*");
    while (type && (peek() == "*" || peek() == "[")) add_suffix(*type);
    return type;
  }

  std::optional<DeclaredType> holding(const std::string& container) {
    ++next_;
    std::optional<DeclaredType> type = read();
    if (!type || !(take(">") || take("]"))) return std::nullopt;
    if (container != "Optional") wrap(*type, container);
    return type;
  }

  static std::optional<DeclaredType> plain(const std::string& name) {
    const bool is_array = name.ends_with("Array");  // as in Kotlin's IntArray
    const std::string item = is_array ? name.substr(0, name.size() - 5) : name;
    const auto scalar = scalar_named(item);
    if (!scalar) return std::nullopt;
    DeclaredType type{.type = {*scalar}, .scalar = item};
    if (is_array) wrap(type, "[]");
    return type;
  }

  void add_suffix(DeclaredType& type) {
    if (take("*")) return wrap(type, "*");
    int ranks = 1;
    for (; !peek().empty() && !take("]"); ++next_) ranks += peek() == "," ? 1 : 0;
    for (int rank = 0; rank < ranks; ++rank) wrap(type, ranks > 1 ? "[,]" : "[]");
  }

  static void wrap(DeclaredType& type, const std::string& container) {
    type.containers.insert(type.containers.begin(), container);
    ++type.type.depth;
  }

  Strings words_;
  std::size_t next_ = 0;
};

}  // namespace

std::string Definitions::type_named(const std::string& name) const {
  if (is_one_of(name, types)) return name;
  const auto found = std::ranges::find_if(
      types, [&](const std::string& type) { return type.ends_with("." + name); });
  return found == types.end() ? "" : *found;
}

TokenSpan tokens_between(TokenSpan tokens, std::size_t first, std::size_t end) {
  end = std::min(end, tokens.size());
  return first < end ? tokens.subspan(first, end - first) : TokenSpan{};
}

std::vector<std::size_t> closing_brackets(TokenSpan tokens) {
  std::vector<std::size_t> partners(tokens.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_symbol = tokens[i].kind == Token::Kind::symbol;
    const bool opens = is_symbol && contains("([{", tokens[i].text);
    partners[i] = opens ? tokens.size() : i;
    if (opens) open.push_back(i);
    if (!is_symbol || !contains(")]}", tokens[i].text) || open.empty()) continue;
    partners[open.back()] = i;
    open.pop_back();
  }
  return partners;
}

std::vector<TokenSpan> list_items(TokenSpan tokens) {
  std::vector<TokenSpan> items;
  std::size_t start = 0;
  int depth = 0;
  int angles = 0;
  bool in_default = false;  // where `<` compares
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (tokens[i].kind != Token::Kind::symbol) continue;
    depth += contains("([{", text) ? 1 : contains(")]}", text) ? -1 : 0;
    in_default = in_default || text == "=";
    if (!in_default && contains("<>", text)) angles = std::max(angles + (text == "<" ? 1 : -1), 0);
    if (text != "," || depth > 0 || angles > 0) continue;
    items.push_back(tokens_between(tokens, start, i));
    start = i + 1;
    in_default = false;
  }
  if (start < tokens.size()) items.push_back(tokens.subspan(start));
  return items;
}

DeclaredType declared_type(TokenSpan tokens) {
  Strings words;
  for (const std::string& word : telling_words(tokens)) {
    // Python quotes a type that is defined further down.
    if (word.size() > 2 && contains("'\"", word.substr(0, 1))) {
      const std::string inner = word.substr(1, word.size() - 2);
      std::ranges::copy(telling_words(tokenize(inner, {})), std::back_inserter(words));
    } else {
      words.push_back(word);
    }
  }
  DeclaredType type = TypeReader(words).whole().value_or(DeclaredType{});
  for (const Token& token : tokens) {
    const bool parts = token.kind == Token::Kind::word && !type.written.empty() &&
                       std::isalnum(static_cast<unsigned char>(type.written.back())) != 0;
    type.written.append(parts ? " " : "").append(token.text);
  }
  return type;
}

DeclaredType declared_type(std::string_view text) {
  return declared_type(tokenize(text, {}));
}

void add_named_parameters(TokenSpan list, DefinedFunction& function) {
  for (const TokenSpan item : list_items(list)) {
    if (item.empty() || item[0].text == "/") continue;
    if (is_one_of(item[0].text, {"*", ".", "vararg"})) {
      function.takes_any = true;
      return;
    }
    const auto position = [&](std::string_view symbol) {
      return static_cast<std::size_t>(std::ranges::find(item, symbol, &Token::text) - item.begin());
    };
    const std::size_t end = position("=");
    const std::size_t colon = std::min(position(":"), end);
    function.parameters.push_back({std::string(item[std::max<std::size_t>(colon, 1) - 1].text),
                                   declared_type(tokens_between(item, colon + 1, end))});
    if (end < item.size()) ++function.defaults;
  }
}

void add_used_names(TokenSpan tokens, std::set<std::string>& names) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::word) continue;
    const bool is_passed =
        i > 0 && contains("(,=", tokens[i - 1].text) && contains("),", tokens[i + 1].text);
    if (is_passed || tokens[i + 1].text == "(") names.emplace(tokens[i].text);
  }
}

}  // namespace grader
