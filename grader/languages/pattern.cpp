#include "languages/pattern.hpp"

namespace grader::mistakes {
namespace {

struct PatternElement {
  char capture = 0;
  char negation = 0;  ///< `~` or `^`
  bool is_optional = false;
  Strings choices{};
  Strings qualifiers{};  ///< after the colon
};

PatternElement element_of(std::string_view word) {
  PatternElement element;
  if (word.size() > 2 && is_ascii_letter(word[0]) && word[1] == '=') {
    element.capture = word[0];
    word.remove_prefix(2);
  } else if (word.size() > 1 && contains("~^", word.substr(0, 1))) {
    element.negation = word[0];
    word.remove_prefix(1);
  }
  element.is_optional = word.size() > 1 && word.ends_with('?');
  if (element.is_optional) word.remove_suffix(1);
  const std::string_view kind = word.substr(0, word.find(':'));
  if (kind.size() < word.size() && is_listed(kind, "NAME TERM DECLARED LOCAL STRING")) {
    element.qualifiers = split_at(word.substr(kind.size() + 1), '|');
    word = kind;
  }
  element.choices = split_at(word, '|');
  return element;
}

class PatternMatcher {
 public:
  PatternMatcher(const Strings& words, Match known, const std::function<bool(const Match&)>& visit)
      : code_(*known.code), match_(std::move(known)), visit_(visit) {
    for (const std::string& word : words) elements_.push_back(element_of(word));
    is_marked_ = is_one_of("[[", words);
  }

  bool match_at(std::size_t i) {
    match_.whole.begin = i;
    return step(0, i);
  }

 private:
  bool is_choice(std::string_view choice, std::size_t i) const {
    if (choice == "NAME") return code_.is_name(i);
    if (choice == "NUMBER") return code_.is(i, Token::Kind::number);
    if (choice == "STRING") return code_.is(i, Token::Kind::string);
    if (choice == "DECLARED") return code_.declares(i);
    if (choice == "LOCAL") return code_.declares_local(i);
    if (choice.size() == 2 && choice[0] == '$') return code_[i] == match_[choice[1]];
    return code_[i] == (choice == "OR" ? "||" : choice);
  }

  bool is_any_choice(const PatternElement& element, std::size_t i) const {
    return std::ranges::any_of(element.choices, [&](auto& each) { return is_choice(each, i); });
  }

  bool qualifies(const PatternElement& element, std::size_t i) const {
    if (element.qualifiers.empty()) return true;
    return element.choices[0] == "STRING" ? contains_any(code_[i], element.qualifiers)
                                          : is_one_of(code_.type_of(code_[i]), element.qualifiers);
  }

  std::size_t after_repetition(std::string_view text, std::size_t i) const {
    std::size_t end = i;
    for (; end < code_.size() && text.starts_with(code_[end]); ++end)
      text = trim(text.substr(code_[end].size()));
    return text.empty() ? end : i;
  }

  /// Where an element that has one length at most ends.
  std::optional<std::size_t> end_of(const PatternElement& element, std::size_t i) const {
    const std::string_view word = element.choices[0];
    const auto here_if = [i](bool holds) { return holds ? std::optional(i) : std::nullopt; };
    const auto taking = [i](std::size_t end) {
      return end > i ? std::optional(end) : std::nullopt;
    };
    if (element.negation != 0)
      return here_if(!is_any_choice(element, element.negation == '~' ? i : i - 1));
    if (word == "BEGIN") return here_if(code_.begins_statement(i));
    if (word == "END") return here_if(code_.ends_statement(i));
    if (word == "INDEXES") return code_.after_indexes(i);
    if (!qualifies(element, i)) return std::nullopt;
    if (word == "TERM") return taking(code_.after_term(i));
    if (word == "GROUP") return taking(code_[i] == "(" ? code_.after(i) : i);
    if (word == "STATEMENT") return taking(code_.after_statement(i));
    if (word == "SUITE") return taking(code_.after_suite(i));
    if (word[0] == '$' && element.choices.size() == 1)
      return taking(after_repetition(match_[word[1]], i));
    return taking(is_any_choice(element, i) ? i + 1 : i);
  }

  bool step_over(std::size_t e, Span span) {
    if (const char letter = elements_[e].capture; letter != 0) {
      match_.spans[letter] = span;
      match_.texts[letter] = code_.text_of(span);
    }
    return step(e + 1, span.end);
  }

  bool step_over_run(std::size_t e, std::size_t i) {
    const std::string_view word = elements_[e].choices[0];
    for (std::size_t end = i;; end = word == "ANY" ? end + 1 : code_.after(end)) {
      if (step_over(e, {i, end})) return true;
      if (end >= code_.size() || !code_.spend(0)) return false;
      const bool stops = code_.closes(end) || (word == "ARG" && code_[end] == ",") ||
                         (end > match_.whole.begin ? code_.ends_statement(end) : code_[end] == ";");
      if (stops && word != "ANY") return false;
    }
  }

  bool conclude(std::size_t i) {
    match_.whole.end = i;
    if (!is_marked_) match_.marked = match_.whole;
    const auto [begin, end] = match_.marked;
    match_.target = code_.text_of(match_.marked);
    match_.line = code_.line(begin < end ? begin : begin - 1);
    return visit_(match_);
  }

  bool step(std::size_t e, std::size_t i) {
    if (!code_.spend(1)) return false;
    if (e == elements_.size()) return conclude(i);
    const PatternElement& element = elements_[e];
    const std::string_view word = element.choices[0];
    if (word == "[[" || word == "]]") {
      (word == "[[" ? match_.marked.begin : match_.marked.end) = i;
      return step(e + 1, i);
    }
    if (word == "..." || word == "ARG" || word == "ANY") return step_over_run(e, i);
    const std::optional<std::size_t> end = end_of(element, i);
    if (end) return code_.spend(*end - i) && step_over(e, {i, *end});
    return element.is_optional && step_over(e, {i, i});
  }

  const CodeView& code_;
  Match match_;
  const std::function<bool(const Match&)>& visit_;
  std::vector<PatternElement> elements_;
  bool is_marked_ = false;
};

bool occurs(std::string_view pattern, const Match& known, Span range) {
  return find_matches(pattern, known, range, [](const Match& /*found*/) { return true; });
}

}  // namespace

bool find_matches(std::string_view pattern, const Match& known, Span range,
                  const std::function<bool(const Match&)>& visit) {
  const Strings words = split_words(pattern);
  for (auto first = words.begin(); first != words.end();) {
    const auto last = std::find(first, words.end(), "||");
    PatternMatcher matcher({first, last}, known, visit);
    for (std::size_t i = range.begin; i < range.end; ++i) {
      if (matcher.match_at(i)) return true;
    }
    first = last == words.end() ? last : last + 1;
  }
  return false;
}

bool Match::source_has(std::string_view pattern) const {
  return occurs(pattern, *this, {0, code->size()});
}

bool Match::has(char letter, std::string_view pattern) const {
  return occurs(pattern, *this, spans.at(letter));
}

}  // namespace grader::mistakes
