#include "authoring/mutation.hpp"

#include <charconv>
#include <map>

#include "languages/lexer.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

using Kind = Mutation::Kind;

/// The lexer's symbols are single characters. These are joined again.
std::vector<Token> with_operators(const std::vector<Token>& tokens) {
  const Strings operators{"<=",  ">=",  "==",  "!=", "===", "!==", "&&", "||", "++", "--",
                          "+=",  "-=",  "*=",  "/=", "%=",  "|=",  "&=", "^=", "<<", ">>",
                          ">>>", "<<=", ">>=", "->", "=>",  "<=>", "::", "**", "//"};
  std::vector<Token> joined;
  for (const Token& token : tokens) {
    if (!joined.empty() && token.kind == Token::Kind::symbol && joined.back().kind == token.kind) {
      std::string_view& last = joined.back().text;
      const std::string_view longer(last.data(), last.size() + 1);
      if (last.data() + last.size() == token.text.data() && is_one_of(longer, operators)) {
        last = longer;
        continue;
      }
    }
    joined.push_back(token);
  }
  return joined;
}

class Mutator {
 public:
  Mutator(std::string_view source, const Syntax& syntax)
      : source_(source), syntax_(syntax), tokens_(with_operators(tokenize(source, syntax))) {}

  std::vector<Mutation> run() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      if (starts_line(at_) && is_one_of(text(at_), {"#", "import", "from", "package"}) &&
          text(at_ + 1) != "define") {
        at_ = end_of_line(at_);
        continue;
      }
      if (text(at_) == "<") note_template();
      drop_statement();
      if (tokens_[at_].kind == Token::Kind::symbol && at_ >= template_end_) change_operator();
      if (tokens_[at_].kind == Token::Kind::number) change_number();
      if (tokens_[at_].kind == Token::Kind::word) change_word();
    }
    return std::move(found_);
  }

 private:
  std::string_view text(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }
  bool starts_line(std::size_t index) const {
    return index == 0 || tokens_[index - 1].line < tokens_[index].line;
  }

  std::size_t end_of_line(std::size_t index) const {
    while (index + 1 < tokens_.size() && !starts_line(index + 1)) ++index;
    return index;
  }

  bool follows_a_value() const {
    return at_ > 0 &&
           !is_one_of(text(at_ - 1), {"return", "case", "in", "else", "and", "or", "not"}) &&
           (tokens_[at_ - 1].kind != Token::Kind::symbol || is_one_of(text(at_ - 1), {")", "]"}));
  }

  void add(Kind kind, const std::string& replacement, std::size_t tokens = 1) {
    const Token& last = tokens_[at_ + tokens - 1];
    if (last.line != tokens_[at_].line || contains(last.text, "\n")) return;
    const char* start = text(at_).data();
    found_.push_back({kind, static_cast<std::size_t>(start - source_.data()),
                      static_cast<std::size_t>(last.text.data() + last.text.size() - start),
                      replacement, last.line});
  }

  /// A `<` opens type arguments if only things that can be in them come before its `>`.
  void note_template() {
    constexpr std::size_t longest = 40;
    if (!syntax_.has_generics) return;
    std::size_t depth = 0;
    for (std::size_t i = at_; i < tokens_.size() && i < at_ + longest; ++i) {
      const std::string_view piece = text(i);
      if (piece == "<") {
        ++depth;
      } else if (is_one_of(piece, {">", ">>", ">>>"})) {
        depth -= std::min(depth, piece.size());
        if (depth > 0) continue;
        template_end_ = std::max(template_end_, i + 1);
        return;
      } else if (tokens_[i].kind == Token::Kind::symbol &&
                 !is_one_of(piece, {",", "::", "*", "&", "[", "]", ".", "?"})) {
        return;
      }
    }
  }

  void change_operator() {
    static const std::multimap<std::string_view, std::pair<Kind, const char*>> changes{
        {"<", {Kind::comparison, "<="}},    {"<=", {Kind::comparison, "<"}},
        {">", {Kind::comparison, ">="}},    {">=", {Kind::comparison, ">"}},
        {"==", {Kind::comparison, "!="}},   {"!=", {Kind::comparison, "=="}},
        {"==", {Kind::comparison, ">="}},   {"!=", {Kind::comparison, ">"}},
        {"===", {Kind::comparison, "!=="}}, {"!==", {Kind::comparison, "==="}},
        {"&&", {Kind::logic, "||"}},        {"||", {Kind::logic, "&&"}},
        {"+", {Kind::bound, "-"}},          {"-", {Kind::bound, "+"}},
        {"+=", {Kind::bound, "="}},         {"-=", {Kind::bound, "+="}}};
    if (!follows_a_value()) return;
    for (auto [change, end] = changes.equal_range(text(at_)); change != end; ++change) {
      add(change->second.first, change->second.second);
    }
    // A loop that stops one short.
    if (text(at_) == "<" && at_ > 1 && text(at_ - 2) == ";") add(Kind::bound, "+ 1 <");
  }

  void change_number() {
    if (at_ > 0 && text(at_ - 1) == "return" && text(at_ + 2) == "}" && at_ + 3 >= tokens_.size())
      return;
    std::string digits = replace_all(replace_all(text(at_), "'", ""), "_", "");
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const std::string suffix = end;
    if (error != std::errc{} || value == INT64_MAX) return;
    if (suffix.starts_with('e') && suffix.size() > 1)
      add(Kind::constant, std::to_string(value) + "e4");
    if (lower_case(suffix).find_first_not_of("uln") != std::string::npos) return;
    constexpr std::int64_t large = 1000;
    add(Kind::constant, std::to_string(value >= large ? value / 10 : value + 1) + suffix);
    if (value > 0) add(Kind::constant, std::to_string(value - 1) + suffix);
    if (lower_case(suffix) == "ll" || suffix == "L") add(Kind::type, std::to_string(value));
  }

  void change_word() {
    static const std::map<std::string_view, const char*> opposites{{"min", "max"},
                                                                   {"max", "min"},
                                                                   {"true", "false"},
                                                                   {"false", "true"},
                                                                   {"True", "False"},
                                                                   {"False", "True"},
                                                                   {"break", "continue"},
                                                                   {"continue", "break"},
                                                                   {"and", "or"},
                                                                   {"or", "and"},
                                                                   {"lower_bound", "upper_bound"},
                                                                   {"upper_bound", "lower_bound"},
                                                                   {"bisect_left", "bisect_right"},
                                                                   {"bisect_right", "bisect_left"}};
    const auto& narrower = syntax_.narrower;
    const std::string_view word = text(at_);
    const bool is_call = text(at_ + 1) == "(";
    if (opposites.contains(word) && (is_call || (word != "min" && word != "max")) &&
        !(at_ > 1 && contains_any(text(at_ - 2), {"sync_with_stdio"}))) {
      add(Kind::logic, opposites.at(word));
    }
    if (!narrower.contains(word) || text(at_ + 1) == "main" ||
        (at_ > 0 && text(at_ - 1) == "long")) {
      return;
    }
    std::size_t length = 1;
    while (word == "long" && is_one_of(text(at_ + length), {"long", "int"})) ++length;
    add(Kind::type, narrower.at(word), length);
  }

  /// Only statements that declare nothing: an assignment, a call or a jump.
  void drop_statement() {
    const bool by_lines = syntax_.is_indented;
    const std::string_view before = at_ == 0 ? "" : text(at_ - 1);
    brackets_ += before == "(" || before == "[" ? 1 : (before == ")" || before == "]" ? -1 : 0);
    const bool starts = by_lines ? starts_line(at_) || before == ":"
                                 : is_one_of(before, {";", "{", "}", ")", "else"});
    if (!starts || brackets_ != 0) return;
    std::size_t last = end_of_line(at_);
    for (std::size_t i = last; i >= at_ && i > 0 && !by_lines; --i) {
      if (text(i) == ";") last = i;
    }
    if ((by_lines ? is_one_of(text(last), {":", ",", "(", "[", "{", "\\"}) : text(last) != ";") ||
        !is_simple(last))
      return;
    add(Kind::statement, by_lines ? "pass" : ";", last - at_ + 1);
  }

  bool is_simple(std::size_t last) const {
    if (is_one_of(text(at_), {"break", "continue", "++", "--"})) return true;
    if (text(at_) == "return") return last - at_ <= (syntax_.is_indented ? 0 : 1);
    if (tokens_[at_].kind != Token::Kind::word ||
        is_one_of(text(at_), {"if", "for", "while", "switch", "else", "elif", "do"})) {
      return false;
    }
    std::size_t next = at_ + 1;
    while (text(next) == "::") next += 2;
    if (contains_any({text(at_).data(), text(last).data()},
                     {"sync_with_stdio", ".tie(", ".reserve("}))
      return false;
    return is_one_of(text(next), {"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--",
                                  "(", "[", ".", "->"}) &&
           text(next + 1) != "]";
  }

  std::string_view source_;
  const Syntax& syntax_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t template_end_ = 0;
  int brackets_ = 0;
  std::vector<Mutation> found_;
};

}  // namespace

std::string Mutation::applied_to(std::string_view source) const {
  return std::string(source).replace(offset, length, replacement);
}

std::vector<Mutation> mutations_of(std::string_view source, const Syntax& syntax) {
  return Mutator(source, syntax).run();
}

}  // namespace grader
