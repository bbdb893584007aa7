#include "judging/explain/mismatch.hpp"

#include <cmath>

#include "support/base/display.hpp"
#include "support/base/text.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

Strings words_in(std::string_view text, bool json) {
  std::string spaced(text);
  const auto is_punctuation = [&](char c) { return json && (c == '[' || c == ']' || c == ','); };
  std::replace_if(spaced.begin(), spaced.end(), is_punctuation, ' ');
  return split_words(spaced);
}

Strings sorted(Strings words) {
  std::sort(words.begin(), words.end());
  return words;
}

/// The worth of a number's last digit.
double last_place(const std::string& number) {
  const std::size_t power = std::min(number.find_first_of("eE"), number.size());
  const std::size_t point = std::min(number.find('.'), power);
  const std::string exponent =
      power < number.size() ? replace_all(number.substr(power + 1), "+", "") : "0";
  const auto decimals = static_cast<double>(point < power ? power - point - 1 : 0);
  return std::pow(10, parse_number(exponent).value_or(0) - decimals);
}

bool differs_by_rounding(const std::string& expected, const std::string& actual) {
  const std::optional<double> due = parse_number(expected);
  const std::optional<double> given = parse_number(actual);
  if (!due || !given || (expected + actual).find_first_of(".eE") == std::string::npos) return false;
  const double unit = std::max(last_place(expected), last_place(actual));
  if (last_place(expected) == last_place(actual)) return std::abs(*due - *given) < 1.5 * unit;
  // A lost fraction is more often a division of integers, unless six digits were all that fitted.
  if (unit == 1 && *due != *given && std::abs(*due) < 1e5) return false;
  // The coarser is the finer rounded, or cut short.
  const double lost = (std::abs(*due) - std::abs(*given)) * (last_place(expected) < unit ? 1 : -1);
  return std::abs(*due - *given) < unit && lost >= -0.501 * unit;
}

std::optional<Message> rounding_in(const Strings& expected, const Strings& actual) {
  if (expected.size() != actual.size()) return std::nullopt;
  std::optional<Message> found;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (expected[i] == actual[i]) continue;
    if (!differs_by_rounding(expected[i], actual[i])) return std::nullopt;
    if (found) continue;
    found = tr("The answer differs only in the rounding or the format of numbers: {} for {}.",
               cited(actual[i]), cited(expected[i]));
  }
  return found;
}

bool is_wordy(std::string_view text) {
  return text.find_first_not_of("0123456789-. \t\r") != std::string_view::npos;
}

/// What is left of a line once `due` is taken from its end or its start.
std::optional<std::string_view> beside(std::string_view line, std::string_view due) {
  if (line == due) return "";
  if (line.size() < due.size()) return std::nullopt;
  const std::string_view before = line.substr(0, line.size() - due.size());
  const std::string_view after = line.substr(due.size());
  const auto is_break = [](char c) { return is_space(c) || contains(":=>?", {&c, 1}); };
  if (line.ends_with(due) && is_wordy(before) && is_break(before.back())) return before;
  if (line.starts_with(due) && is_wordy(after) && is_break(after.front())) return after;
  return std::nullopt;
}

/// Every line that is due comes, in order, and so does more.
std::optional<Message> extra_output(std::string_view expected, std::string_view actual) {
  std::vector<std::string_view> due = split_lines(trim(expected));
  std::erase_if(due, [](std::string_view line) { return trim(line).empty(); });
  std::size_t matched = 0;
  std::string_view extra;
  for (const std::string_view line : split_lines(actual)) {
    const auto rest = matched < due.size() ? beside(trim(line), trim(due[matched])) : std::nullopt;
    matched += rest ? 1 : 0;
    if (extra.empty()) extra = rest.value_or(trim(line));
  }
  if (due.empty() || matched < due.size() || extra.empty()) return std::nullopt;
  return tr("The output holds more than the answer, beginning with {}.", cited(extra));
}

/// Whether the words are spaced alike, as far as the comparison cares.
bool spaced_alike(std::string_view expected, std::string_view actual,
                  const Comparison& comparison) {
  const auto skeleton = [](std::string_view text) {
    std::string bare;
    for (const char c : text) {
      if (is_space(c) || !bare.ends_with('x')) bare += is_space(c) ? c : 'x';
    }
    return Blob::of(bare);
  };
  return comparison.kind == Comparison::Kind::json ||
         !compare(skeleton(expected), skeleton(actual), comparison);
}

/// The numbers in a text, with their signs, whatever stands between them.
Strings numbers_in(std::string_view text) {
  std::string kept(text.size(), ' ');
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool leads_digit = i + 1 < text.size() && is_digit(text[i + 1]);
    if (is_digit(text[i]) || (leads_digit && (text[i] == '-' || text[i] == '.'))) kept[i] = text[i];
  }
  return split_words(kept);
}

std::string letters_in(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z'); });
  return letters;
}

bool differs_in_wording(std::string_view expected, std::string_view actual) {
  const Strings due = numbers_in(expected);
  Strings given = numbers_in(actual);
  const std::string letters = letters_in(expected);
  const std::string given_letters = letters_in(actual);
  // A prompt may hold numbers of its own.
  if (given_letters.size() > letters.size() && given.size() > due.size())
    given.erase(given.begin(), given.end() - std::ssize(due));
  if (!due.empty()) return due == given || rounding_in(due, given);
  return given.empty() && !letters.empty() && letters == given_letters;
}

}  // namespace

std::string cited(std::string_view text) {
  return "`" + printable(shorten(trim(text), 60)) + "`";
}

Mismatch mismatch_of(std::string_view expected, std::string_view actual,
                     const Comparison& comparison) {
  using enum Mismatch::Kind;
  const bool returned = comparison.kind == Comparison::Kind::json;
  const Strings due = words_in(expected, returned);
  const Strings given = words_in(actual, returned);
  if (returned && is_one_of(trim(actual), {"", "null", "undefined"})) {
    return {nothing,
            tr("The function returned nothing. Return the answer; what it prints is not judged.")};
  }
  if (!returned && given.empty() && !due.empty()) {
    return {nothing, actual.empty() ? tr("The program printed nothing.")
                                    : tr("The program printed nothing but spaces or line breaks.")};
  }
  if (expected == actual || (returned && due == given)) return {};
  if (due == given ||
      (!returned && due.size() != given.size() && join(due, "") == join(given, ""))) {
    return {spacing, tr("The answer differs only in spaces and line breaks.")};
  }
  if (due.size() == given.size() && sorted(due) == sorted(given)) {
    return {order, tr("The answer has the right values in another order.")};
  }
  const bool in_case = lower_case(join(due, " ")) == lower_case(join(given, " "));
  const std::optional<Message> rounded = rounding_in(due, given);
  if ((in_case || rounded) && !spaced_alike(expected, actual, comparison)) return {wording};
  if (in_case) {
    return {letter_case, tr("The answer differs only in upper and lower case.")};
  }
  if (rounded) return {rounding, *rounded};
  if (returned) return {};
  if (words_in(actual, true) == due) {
    return {brackets, tr("The values are right, but come with brackets or commas.")};
  }
  if (const auto more = extra_output(expected, actual)) return {extra, *more};
  return {differs_in_wording(expected, actual) ? wording : value};
}

}  // namespace grader
