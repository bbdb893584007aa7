#include "problems/input/description/alphabet.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "problems/input/description/expression.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

constexpr std::size_t most_letters = 30'000;

bool is_writable(std::int64_t letter) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(letter));
  return letter > 0 && category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CS;
}

InputError unfit_alphabet() {
  return InputError(
      tr("an alphabet holds at most {} characters, and no control characters", most_letters));
}

}  // namespace

Alphabet Alphabet::of(std::vector<std::int64_t> letters) {
  std::sort(letters.begin(), letters.end());
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  if (letters.size() > most_letters || !std::ranges::all_of(letters, is_writable)) {
    throw unfit_alphabet();
  }
  const auto joins = [&](std::size_t at) {
    return at + 1 < letters.size() && letters[at + 1] == letters[at] + 1;
  };
  std::string text;
  for (std::size_t first = 0, last = 0; first < letters.size(); first = ++last) {
    while (joins(last)) ++last;
    const bool is_sign = letters[first] > '!' && letters[first] < '0';
    if (last < first + 3 || is_sign) last = first;
    append_letter(text, letters[first]);
    if (last > first) append_letter(text += '-', letters[last]);
  }
  return {text, std::move(letters)};
}

Alphabet Alphabet::parse(const std::string& text) {
  Alphabet alphabet{text, {}};
  std::vector<std::int64_t>& letters = alphabet.letters;
  for (std::string_view rest = text; !rest.empty();) {
    const std::int64_t first = take_letter(rest);
    std::int64_t last = first;
    // So that `+-*/` is four signs, a range joins only letters or digits, or else is `!-~`.
    const bool starts_range = first > 0x7f || std::isalnum(static_cast<int>(first)) != 0 ||
                              (first <= '!' && rest.starts_with("-~"));
    if (starts_range && rest.size() > 1 && rest[0] == '-') {
      rest.remove_prefix(1);
      last = take_letter(rest);
    }
    if (last < first) {
      throw InputError(tr("a range in '{}' runs backwards; for the sign itself, put - last", text));
    }
    for (std::int64_t letter = first; letter <= last; ++letter) {
      if (!is_writable(letter) || letters.size() == most_letters) throw unfit_alphabet();
      letters.push_back(letter);
    }
  }
  std::sort(letters.begin(), letters.end());
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  if (!letters.empty() && letters.back() != ' ') return alphabet;
  throw InputError(tr("name some characters, such as a-z"));
}

std::vector<std::int64_t> Alphabet::positions_of(std::vector<std::int64_t> found) const {
  for (std::int64_t& letter : found) {
    letter = std::lower_bound(letters.begin(), letters.end(), letter) - letters.begin();
  }
  return found;
}

bool Alphabet::has(std::int64_t letter) const {
  return std::binary_search(letters.begin(), letters.end(), letter);
}

std::int64_t take_letter(std::string_view& text) {
  utf8proc_int32_t letter = -1;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &letter);
  text.remove_prefix(length > 0 ? length : 1);
  return letter;
}

std::vector<std::int64_t> letters_in(std::string_view text) {
  std::vector<std::int64_t> letters;
  while (!text.empty()) letters.push_back(take_letter(text));
  return letters;
}

std::string text_of(const std::vector<std::int64_t>& letters) {
  std::string text;
  for (const std::int64_t letter : letters) append_letter(text, letter);
  return text;
}

std::int64_t digest_of(const std::vector<std::int64_t>& letters) {
  constexpr Quantity base = 1'181'783'497'276'652'981;
  constexpr Quantity prime = (Quantity{1} << 61) - 1;
  Quantity digest = 0;
  for (const std::int64_t letter : letters) digest = (digest * base + letter) % prime;
  return static_cast<std::int64_t>(digest);
}

void append_letter(std::string& text, std::int64_t letter) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

}  // namespace grader::input
