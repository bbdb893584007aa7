#include "problems/inference/constraints/tokens.hpp"

#include <array>

#include "problems/inference/constraints/lexicon.hpp"

namespace grader::constraints {
namespace {

bool starts_with_hangul(std::string_view text) {
  return text.size() >= 3 && text.substr(0, 3) >= "가" && text.substr(0, 3) <= "힣";
}

/// A short word or an odd one, such as `n`, `TC`, `a_i` or `x1`.
bool looks_like_variable(std::string_view word) {
  if (word.size() == 2 &&
      contains(" as at be by on so we up us my no ", " " + lower_case(word) + " "))
    return false;
  return word.size() <= 2 || word.find_first_of("_0123456789") != std::string::npos;
}

class Lexer {
 public:
  explicit Lexer(Sentence& sentence) : sentence_(sentence), rest_(sentence.text) {}

  void run() {
    while (!(rest_ = trim(rest_)).empty()) {
      is_glued_ = rest_.data() != sentence_.text.data() && !is_space(*(rest_.data() - 1));
      if (quote() || number() || latin() || hangul()) continue;
      symbol();
    }
  }

 private:
  char at(std::size_t index) const { return index < rest_.size() ? rest_[index] : '\0'; }
  const Token& last() const { return sentence_[sentence_.tokens.size() - 1]; }

  void emit(Token token) {
    token.is_glued = std::exchange(is_glued_, true);
    sentence_.tokens.push_back(std::move(token));
  }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  bool quote() {
    constexpr std::size_t longest = 80;
    if ((at(0) != '"' && at(0) != '\'') || (is_glued_ && last().is_latin)) return false;
    const std::size_t close = rest_.substr(0, longest).find(at(0), 1);
    if (close == std::string::npos) return false;
    emit({Tag::quote, std::string(rest_.substr(1, close - 1))});
    rest_.remove_prefix(close + 1);
    return true;
  }

  /// In `[1,100]` the comma parts two numbers.
  bool starts_group(const std::string& digits) const {
    const bool is_group = is_digit(at(1)) && is_digit(at(2)) && is_digit(at(3)) && !is_digit(at(4));
    if (!is_group || digits == "0" || (last().tag == Tag::open_index && at(4) == ']')) return false;
    return at(0) == ',' || at(0) == '\'' || rest_.starts_with(" 000");
  }

  /// `만` also means "only", as in `0과 1만 주어진다`.
  std::string korean_zeros(bool has_digits) {
    static const std::array<std::pair<std::string_view, int>, 6> powers{
        {{"십", 1}, {"백", 2}, {"천", 3}, {"만", 4}, {"억", 8}, {"조", 12}}};
    const std::string_view before = rest_;
    std::string zeros;
    for (const auto& [word, count] : powers) {
      if (take(word)) zeros.append(count, '0');
    }
    const auto comes = [&](const char* word) { return trim(rest_).starts_with(word); };
    const bool is_amount =
        !starts_with_hangul(trim(rest_)) ||
        std::ranges::any_of(
            std::array{"이하", "이상", "이내", "이다", "이며", "이고", "입니", "보다", "미만",
                       "을 넘", "를 넘", "까지", "개", "명", "자", "글자"},
            comes);
    if (is_amount && (has_digits || zeros.size() > 4)) return zeros;
    rest_ = before;
    return "";
  }

  bool number() {
    std::string digits;
    for (; is_digit(at(0)) || (!digits.empty() && starts_group(digits)); rest_.remove_prefix(1)) {
      if (is_digit(at(0))) digits += at(0);
    }
    for (const char mark : {'.', 'e'}) {
      if (digits.empty() || at(0) != mark || !is_digit(at(1))) continue;
      do {
        digits += at(0);
        rest_.remove_prefix(1);
      } while (is_digit(at(0)));
    }
    if (sentence_.is_korean && digits != "0" && !contains(digits, ".")) {
      const std::string zeros = korean_zeros(!digits.empty());
      digits += (digits.empty() && !zeros.empty() ? "1" : "") + zeros;
    }
    if (!digits.empty()) emit({Tag::number, digits});
    return !digits.empty();
  }

  /// `a_{i, j}` becomes `a_i,j`.
  std::string identifier() {
    std::string word;
    for (; is_ascii_letter(at(0)) || is_digit(at(0)) || at(0) == '_'; rest_.remove_prefix(1))
      word += at(0);
    const std::size_t close = rest_.substr(0, 20).find(at(0) == '(' ? ')' : '}');
    if (word.ends_with('_') && (at(0) == '(' || at(0) == '{') && close != std::string::npos) {
      word += replace_all(rest_.substr(1, close - 1), " ", "");
      rest_.remove_prefix(close + 1);
    }
    return word;
  }

  bool is_article(const std::string& word) const {
    const Strings next = split_words(rest_.substr(0, 20));
    return lower_case(word) == "a" && at(0) == ' ' && !next.empty() && next[0].size() > 2 &&
           (is_ascii_letter(next[0][0]) || is_digit(next[0][0])) && !contains(next[0], "_") &&
           !is_one_of(next[0], {"and", "are", "has", "does", "will", "consists", "contains"});
  }

  bool latin() {
    if (!is_ascii_letter(at(0))) return false;
    if (!sentence_.is_korean && (take("doesn't exceed") || take("won't exceed"))) {
      emit({Tag::topic, "does"});
      emit({Tag::bound_before, "not exceed", "<="});
      return true;
    }
    if (!sentence_.is_korean && (take("total length") || take("Total length"))) {
      take("s");
      for (const Token& token : {Token{Tag::sum, "sum"}, {Tag::of, "of"}, {Tag::length, "length"}})
        emit(token);
      return true;
    }
    if (auto phrase = sentence_.is_korean ? std::nullopt : english_phrase(rest_)) {
      rest_.remove_prefix(phrase->text.size());
      phrase->is_latin = std::ranges::all_of(phrase->text, is_ascii_letter);
      emit(*phrase);
      return true;
    }
    const std::string word = identifier();
    if (take("-th") || take("'th") || (!sentence_.is_korean && is_article(word))) {
      emit({Tag::filler, word});
    } else if (word == "return") {
      emit({Tag::result, word});
    } else {
      emit({sentence_.is_korean || looks_like_variable(word) ? Tag::name : Tag::word, word, "",
            true});
    }
    return true;
  }

  /// What follows a phrase within its word is an ending, unless it is a noun.
  void stem(std::string_view word, bool is_ending) {
    if (word.empty()) return;
    const bool follows_symbol = last().tag != Tag::end && !starts_with_hangul(last().text);
    const std::vector<Token> tokens = korean_word(word, follows_symbol || last().tag == Tag::quote);
    const bool is_topic = last().tag == Tag::graph && is_one_of(word, {"은", "는"});
    if (is_topic) {
      emit({Tag::topic, std::string(word)});
    } else if (!is_ending ||
               tokens.front().is({Tag::line, Tag::list, Tag::integer, Tag::natural})) {
      for (const Token& token : tokens) emit(token);
    } else if (word.ends_with("며") || word.ends_with("고") || word.ends_with("지만") ||
               (word == "로" && last().tag == Tag::bound_after &&
                !contains_any(rest_.substr(0, 16), {"구성", "이루", "이뤄"}))) {
      emit({Tag::pause, "며"});
    }
  }

  bool hangul() {
    if (!starts_with_hangul(rest_)) return false;
    bool is_ending = false;
    std::size_t size = 0;
    while (starts_with_hangul(rest_.substr(size))) {
      const std::optional<Token> phrase = korean_phrase(rest_.substr(size));
      if (!phrase || (phrase->tag == Tag::may && size > 0)) {
        size += 3;
        continue;
      }
      stem(rest_.substr(0, size), is_ending);
      emit(*phrase);
      rest_.remove_prefix(std::exchange(size, 0) + phrase->text.size());
      is_ending = true;
    }
    stem(rest_.substr(0, size), is_ending);
    rest_.remove_prefix(size);
    return true;
  }

  void symbol() {
    static const std::vector<std::pair<Tag, Strings>> symbols{
        {Tag::comparison, {"<=", ">=", "==", "!=", "<", ">", "="}},
        {Tag::ellipsis, {"...", ".."}},
        {Tag::sign, {"+", "-", "*", "/", "^", "%", "!"}},
        {Tag::open, {"(", "{"}},
        {Tag::close, {")", "}"}},
        {Tag::open_index, {"["}},
        {Tag::close_index, {"]"}},
        {Tag::comma, {",", ";"}},
        {Tag::bar, {"|"}},
        {Tag::dash, {"—"}},
        {Tag::topic, {":"}},
        {Tag::to, {"~"}},
        {Tag::between, {"∈"}},
        {Tag::sum, {"∑"}},
        {Tag::particle, {".", "#", "_", "@", "?", "&"}}};
    for (const auto& [tag, spellings] : symbols) {
      for (const std::string& spelling : spellings) {
        if (take(spelling)) return emit({tag, spelling, spelling == "==" ? "=" : spelling});
      }
    }
    rest_.remove_prefix(1);
  }

  Sentence& sentence_;
  std::string_view rest_;
  bool is_glued_ = false;
};

/// The size `5 x 5`, in quotes or not, is the side of a square.
void fold_squares(std::vector<Token>& tokens) {
  bool is_square = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool is_quote = tokens[at].tag == Tag::quote;
    Strings words = split_words(tokens[at].text);
    for (std::size_t next = at + 1; !is_quote && next < std::min(at + 3, tokens.size()); ++next)
      words.push_back(tokens[next].text);
    if (words.size() != 3 || !is_digit(words[0][0]) || words[0] != words[2] ||
        !is_one_of(words[1], {"x", "*"}))
      continue;
    tokens[at] = {Tag::number, words[0]};
    if (!is_quote)
      tokens.erase(tokens.begin() + static_cast<int>(at) + 1,
                   tokens.begin() + static_cast<int>(at) + 3);
    is_square = true;
  }
  if (is_square) tokens.insert(tokens.end(), {{Tag::pause}, {Tag::square}});
}

}  // namespace

const Token& Sentence::operator[](std::size_t at) const {
  static const Token none;
  return at < tokens.size() ? tokens[at] : none;
}

bool Sentence::has(std::initializer_list<Tag> tags, std::size_t from, std::size_t to) const {
  for (std::size_t at = from; at < std::min(to, tokens.size()); ++at) {
    if (tokens[at].is(tags)) return true;
  }
  return false;
}

std::size_t Sentence::after_brackets(std::size_t open) const {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].is({Tag::open, Tag::open_index})) ++depth;
    if (tokens[at].is({Tag::close, Tag::close_index}) && --depth == 0) return at + 1;
  }
  return tokens.size();
}

bool mentions(Sentences sentences, Tag tag) {
  return std::ranges::any_of(sentences, [&](const Sentence& each) { return each.has({tag}); });
}

Sentence tokenize(Sentence::Section section, std::string_view text) {
  Sentence sentence{section, std::string(text)};
  for (std::size_t at = 0; at < text.size(); ++at)
    sentence.is_korean = sentence.is_korean || starts_with_hangul(text.substr(at));
  Lexer(sentence).run();
  if (sentence[sentence.tokens.size() - 1].text == ".") sentence.tokens.pop_back();
  if (sentence.tokens.size() > most_tokens) sentence.tokens = {{Tag::intricate}};
  if (!sentence.has({Tag::comparison})) fold_squares(sentence.tokens);
  return sentence;
}

}  // namespace grader::constraints
