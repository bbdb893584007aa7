#include "languages/code_view.hpp"

namespace grader::mistakes {
namespace {

std::vector<Token> with_whole_operators(const std::vector<Token>& tokens) {
  constexpr std::string_view operators =
      "== != <= >= && || ++ -- += -= *= /= %= ^= |= &= << >> -> :: => ** // := === !== //= <<= >>=";
  const TokenView at(tokens);
  std::vector<Token> joined;
  int skipped_line = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (at[i] == "#" && at[i + 1] == "include") skipped_line = token.line;
    if (token.line == skipped_line) continue;
    if (token.kind == Token::Kind::symbol && !joined.empty()) {
      std::string_view& last = joined.back().text;
      const std::string_view both(last.data(), token.text.data() + 1);
      if (both.size() <= 3 && is_listed(both, operators)) {
        last = both;
        continue;
      }
    }
    joined.push_back(token);
  }
  return joined;
}

}  // namespace

bool is_listed(std::string_view word, std::string_view words, char separator) {
  if (word.empty() || contains(word, {&separator, 1})) return false;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == separator) && (end == words.size() || words[end] == separator))
      return true;
  }
  return false;
}

CodeView::CodeView(std::string_view text, const Syntax& syntax)
    : text_(text),
      syntax_(syntax),
      tokens_(with_whole_operators(tokenize(text, syntax))),
      facts_(tokens_.size()) {
  pair_brackets();
  find_lines();
  for (std::size_t i = 0; i < size() && !syntax.is_indented; ++i) {
    if (is_among(i,
                 "int long short unsigned size_t char float double bool boolean string String "
                 "Integer Long StringBuilder let const var"))
      find_declarations(i);
  }
}

void CodeView::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    facts_[i].after = i + 1;
    if (!open.empty()) facts_[i].opener = open.back();
    if (is_among(i, "( [ {")) {
      open.push_back(i);
      facts_[i].after = size();
    } else if (closes(i) && !open.empty()) {
      facts_[open.back()].after = i + 1;
      open.pop_back();
    }
  }
}

void CodeView::find_lines() {
  std::string_view current;
  for (std::size_t i = 0; i < size(); ++i) {
    const std::string_view before(i == 0 ? text_.data() : text_of({i, i}).data(),
                                  tokens_[i].text.data());
    facts_[i].starts_line = (i == 0 || contains(before, "\n")) && !is_nested(i);
    if (facts_[i].starts_line) current = before.substr(before.rfind('\n') + 1);
    facts_[i].indent = current;
  }
}

void CodeView::find_declarations(std::size_t type) {
  const bool is_parameter = is_nested(type) && (*this)[opener(type) - 1] != "for";
  for (std::size_t i = type + 1; !closes(i); ++i) {
    while (is_among(i, "* ** & [")) i = after(i);
    if (!is_name(i) || !is_among(i + 1, "= , ; [ ) :")) return;
    types_.emplace((*this)[i], (*this)[type]);
    facts_[i].declares = !is_parameter;
    while (!ends_statement(i) && !closes(i) && (*this)[i] != ",") i = after(i);
    if (is_parameter || (*this)[i] != ",") return;
  }
}

bool CodeView::is_among(std::size_t i, std::string_view words) const {
  return is_listed((*this)[i], words);
}

bool CodeView::is_name(std::size_t i) const {
  return is(i, Token::Kind::word) &&
         !is_among(i, "if elif else for while do switch case return new in of is not and or def");
}

bool CodeView::is_nested(std::size_t i) const {
  return is_among(opener(i), syntax_.is_indented ? "( [ {" : "( [");
}

std::string_view CodeView::text_of(Span span) const {
  if (span.end == 0) return text_.substr(0, 0);
  const std::string_view last = tokens_[span.end - 1].text;
  const char* end = last.data() + last.size();
  return {span.begin < span.end ? tokens_[span.begin].text.data() : end, end};
}

bool CodeView::begins_statement(std::size_t i) const {
  if (closes(i) || is_nested(i)) return false;
  if (facts_[i].starts_line || is_among(i - 1, "; : else")) return true;
  return !syntax_.is_indented && is(i, Token::Kind::word) &&
         (is_among(i - 1, "{ }") ||
          ((*this)[i - 1] == ")" && is_among(opener(i - 1) - 1, "if for while")));
}

bool CodeView::ends_statement(std::size_t i) const {
  return i >= size() || is_among(i, "; }") ||
         (!syntax_.types_come_first && facts_[i].starts_line && (*this)[i] != ".");
}

std::size_t CodeView::after(std::size_t i) const {
  return i < size() ? facts_[i].after : i;
}

std::size_t CodeView::after_indexes(std::size_t i) const {
  while ((*this)[i] == "[") i = after(i);
  return i;
}

std::size_t CodeView::after_term(std::size_t i) const {
  const bool is_suffix = !ends_statement(i) && (is_name(i - 1) || is_among(i - 1, ") ]"));
  const bool starts = is_name(i) || is(i, Token::Kind::number) || is(i, Token::Kind::string) ||
                      (is_among(i, "( [") && !is_suffix);
  if (!starts || is_among(i - 1, ". -> ::")) return i;
  for (i = after(i); !ends_statement(i);) {
    if (is_among(i, "( [")) {
      i = after(i);
    } else if (is_among(i, ". -> ::") && is(i + 1, Token::Kind::word)) {
      i += 2;
    } else {
      break;
    }
  }
  return i;
}

std::size_t CodeView::after_deeper(std::size_t i, std::string_view outer) const {
  while (!closes(i) && (!facts_[i].starts_line || indent(i).size() > outer.size())) i = after(i);
  return i;
}

std::size_t CodeView::after_suite(std::size_t i) const {
  return after_deeper(i, indent(i - 1));
}

std::size_t CodeView::after_statement(std::size_t i) const {
  if (closes(i)) return i;
  if (syntax_.is_indented) return after_deeper(after(i), indent(i));
  if (is_among(i, "{ ;")) return after(i);
  if (is_among(i, "if for while switch") && (*this)[i + 1] == "(") {
    const std::size_t end = after_statement(after(i + 1));
    return (*this)[i] == "if" && (*this)[end] == "else" ? after_statement(end + 1) : end;
  }
  for (i = after(i); !ends_statement(i) && !closes(i);) i = after(i);
  return (*this)[i] == ";" ? i + 1 : i;
}

bool CodeView::declares_local(std::size_t i) const {
  if (!declares(i)) return false;
  for (std::size_t j = i; j < size() && !is_among(j, "; { }"); --j) {
    if ((*this)[j] == "static") return false;
  }
  while (opener(i) < size() && opener(opener(i)) < size()) i = opener(i);
  return opener(i) < size() && (*this)[opener(i) - 1] == ")";
}

std::string_view CodeView::type_of(std::string_view name) const {
  const auto found = types_.find(name);
  return found == types_.end() ? "" : found->second;
}

}  // namespace grader::mistakes
