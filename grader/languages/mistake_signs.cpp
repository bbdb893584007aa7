#include "languages/mistake_signs.hpp"

namespace grader::mistakes {
namespace {

bool has_negative(std::string_view text) {
  return std::ranges::adjacent_find(text, [](char a, char b) { return a == '-' && is_digit(b); }) !=
         text.end();
}

/// One letter more, less, swapped or changed, or another case. Short names differ that little by
/// design, as do numbered ones.
bool is_slip(std::string_view typed, std::string_view meant) {
  const std::string first = lower_case(typed);
  const std::string second = lower_case(meant);
  if (first == second) return typed != meant;
  if (is_digit(typed.back()) || is_digit(meant.back())) return false;
  std::string_view a = first.size() < second.size() ? second : first;
  std::string_view b = first.size() < second.size() ? first : second;
  const std::size_t length = a.size();
  for (; !b.empty() && a.front() == b.front(); a.remove_prefix(1)) b.remove_prefix(1);
  for (; !b.empty() && a.back() == b.back(); a.remove_suffix(1)) b.remove_suffix(1);
  if (a.size() == 1) return length >= (b.empty() ? 4 : 5);
  return length >= 3 && a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
}

/// Whether the variable at `i` is surely left as it is.
bool is_only_read(const CodeView& code, std::size_t i) {
  const std::size_t next = code.after_indexes(i + 1);
  if (code.is_among(i - 1, "++ -- & >> for del") ||
      code.is_among(next, "= += -= *= /= //= %= ^= |= &= <<= >>= := ++ -- ** . ->"))
    return false;
  const bool stands_alone = code.is_among(next, ", ) ]") && code[code.opener(i)] != "[";
  return code.is_among(code.opener(i) - 1, "printf print println log len strlen if while") ||
         !(stands_alone && (code.begins_statement(i) || code.is_among(i - 1, "( ,")));
}

}  // namespace

std::size_t decimals_in(std::string_view text) {
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] != '.' || !is_digit(text[i - 1]) || !is_digit(text[i + 1])) continue;
    return std::min(text.find_first_not_of("0123456789", i + 1), text.size()) - i - 1;
  }
  return 0;
}

bool has_large_numbers(const Evidence& run) {
  return longest_digit_run(run.expected) >= 8 || longest_digit_run(run.input) >= 5;
}

bool reads_negatives(const Evidence& run) {
  return has_negative(run.input) || has_negative(run.expected);
}

bool reads_reals(const Evidence& run) {
  return decimals_in(run.input) > 0;
}

bool reads_spaces(const Evidence& run) {
  return contains(trim(run.input), " ");
}

bool reads_much(const Evidence& run) {
  return run.input.size() >= 100'000;
}

bool expects_much(const Evidence& run) {
  return run.expected.size() >= 20'000;
}

bool expects_reals(const Evidence& run) {
  return decimals_in(run.expected) > 0;
}

bool prints_too_much(const Evidence& run) {
  return split_words(run.actual).size() > split_words(run.expected).size();
}

bool prints_nothing(const Evidence& run) {
  return trim(run.actual).empty();
}

bool prints_other_decimals(const Evidence& run) {
  return decimals_in(run.actual) != decimals_in(run.expected) || prints_stray(run, "e+");
}

bool prints_stray_minus(const Evidence& run) {
  return has_negative(run.actual) && !has_negative(run.expected);
}

bool prints_digits_for_letters(const Evidence& run) {
  return longest_digit_run(run.actual) >= 2 && longest_digit_run(run.expected) == 0;
}

bool lacks_separators(const Evidence& run) {
  return join(split_words(run.actual), "") == join(split_words(run.expected), "");
}

bool prints_stray(const Evidence& run, std::string_view text) {
  return contains(run.actual, text) && !contains(run.expected, text);
}

bool is_misspelt(Match& match, std::string_view known) {
  const CodeView& code = *match.code;
  if (is_listed(match['a'], known)) return false;
  Strings choices;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.is(i, Token::Kind::word)) choices.emplace_back(code[i]);
  }
  std::ranges::move(split_words(known), std::back_inserter(choices));
  const auto meant = std::ranges::find_if(choices, std::bind_front(is_slip, match['a']));
  if (meant != choices.end()) match.texts['b'] = *meant;
  return code.spend(choices.size()) && meant != choices.end();
}

bool is_lone_misspelling(Match& match, std::string_view known) {
  const Evidence& evidence = *match.evidence;
  const bool is_far =
      evidence.when == on_compile && std::abs(match.line - evidence.said[0].line) > 1;
  if (is_far || match.code->declares(match.marked.begin)) return false;
  int uses = 0;
  for (std::size_t i = 0; i < match.code->size(); ++i)
    uses += (*match.code)[i] == match['a'] ? 1 : 0;
  return match.code->spend(match.code->size()) && uses == 1 && is_misspelt(match, known);
}

bool never_changes(Match& match) {
  const CodeView& code = *match.code;
  const Span condition = match.spans.at('c');
  const Span body = match.spans.at('b');
  if (match.has('b', "break|return|goto|exit|throw|raise|quit|yield") ||
      match.has('c', "++|--|=|:=|>>|*|.|-> || ~len|strlen NAME ("))
    return false;
  std::set<std::string_view> read;
  for (std::size_t i = condition.begin; i < condition.end; ++i) {
    if (code.is_name(i) && !code.is_among(i, "true True")) read.insert(code[i]);
  }
  for (std::size_t i = body.begin; i < body.end; ++i) {
    match.texts['f'] = code[i];
    const bool calls_own = code.is_name(i) && code[i + 1] == "(" &&
                           match.source_has("def|define $f || $f GROUP {|throws || $f =");
    if (calls_own || (read.contains(code[i]) && !is_only_read(code, i))) return false;
  }
  return !read.empty();
}

bool recurs_twice(Match& match) {
  int calls = 0;
  for (std::size_t i = match.spans.at('b').begin; i < match.spans.at('b').end; ++i)
    calls += (*match.code)[i] == match['f'] ? 1 : 0;
  return calls >= 2 && !match.has('b', "=|+=|++");
}

std::string_view unreadable_text(const Match& match) {
  std::string_view text =
      match.said.substr(std::min(match.said.rfind(": ") + 2, match.said.size()));
  if (text.size() >= 2 && text.starts_with('"')) text = text.substr(1, text.size() - 2);
  return text;
}

}  // namespace grader::mistakes
