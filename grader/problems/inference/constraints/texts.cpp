#include "problems/inference/constraints/texts.hpp"

#include "problems/input/description/alphabet.hpp"
#include "support/base/error.hpp"

namespace grader::constraints {
namespace {

/// Adds the letters that the alphabet lacks. Its `-` stays last.
std::string with_letters(std::string alphabet, const std::set<std::int64_t>& letters) {
  const input::Alphabet known =
      trim(alphabet).empty() ? input::Alphabet{} : input::Alphabet::parse(alphabet);
  const bool had_dash = alphabet.ends_with('-');
  if (had_dash) alphabet.pop_back();
  for (const std::int64_t letter : letters) {
    if (letter > 0 && letter != '-' && !known.has(letter)) input::append_letter(alphabet, letter);
  }
  return had_dash || (letters.contains('-') && !known.has('-')) ? alphabet + "-" : alphabet;
}

/// A few letters that come again and again are all that there are. Others stand for their kind.
std::string guessed_alphabet(const Value& text) {
  std::string kinds;
  for (const char* kind : {"a-z", "A-Z", "0-9"}) {
    const auto count = static_cast<std::size_t>(
        std::distance(text.letters.lower_bound(kind[0]), text.letters.upper_bound(kind[2])));
    const bool are_few = count <= 4 && text.letter_count >= 3 * text.letters.size();
    if (count > 0 && !are_few) kinds += kind;
  }
  const std::string alphabet = with_letters(kinds, text.letters);
  return trim(alphabet).empty() ? "a-z" + alphabet : alphabet;
}

/// Random letters would not make a command, a time or a sum, so the samples' own are kept.
bool keeps_its_words(const Value& text) {
  constexpr std::size_t most_words = 10;
  const auto is_word = [](const std::string& word) { return split_words(word) == Strings{word}; };
  const auto has = [&](const char* kinds) {
    return std::ranges::any_of(text.letters, [&](std::int64_t letter) {
      return letter < 0x80 && contains(kinds, std::string(1, static_cast<char>(letter)));
    });
  };
  const bool is_formatted = has("0123456789") && has(":/+-.,=");
  const bool repeats = text.words.size() > 1 && text.seen.count >= 2 * text.words.size();
  return !text.size && text.seen.high > one && text.words.size() <= most_words &&
         std::ranges::all_of(text.words, is_word) && (is_formatted || (repeats && !has(".#01*")));
}

}  // namespace

bool is_within(const Spelling& spelling, const std::string& alphabet) {
  try {
    const auto used = spelling.words.empty() ? input::Alphabet::parse(spelling.alphabet).letters
                                             : input::letters_in(join(spelling.words, ""));
    return with_letters(alphabet, {used.begin(), used.end()}) == alphabet;
  } catch (const InputError&) {
    return false;
  }
}

Spelling spelling_of(const Outline& outline, const Rules& rules, ValueId text) {
  const Value& value = outline[text];
  const std::string name = outline.path(text);
  if (const Rule* rule = find_rule(rules, Rule::Kind::words, text)) return {rule->words};
  const Rule* broken = nullptr;
  for (const Trust trust : {Trust::stated, Trust::linked}) {
    for (const Rule& rule : rules) {
      if (rule.kind != Rule::Kind::letters || rule.value != text || rule.trust != trust) continue;
      if (with_letters(rule.words[0], value.letters) == rule.words[0]) return {{}, rule.words[0]};
      if (broken == nullptr && trust == Trust::stated) broken = &rule;
    }
  }
  if (broken != nullptr) {
    return {
        {},
        with_letters(broken->words[0], value.letters),
        tr("a sample has characters in {} that the statement does not allow, so they were added",
           name)};
  }
  if (value.seen.count > 0 && value.seen.high == 0) return {{}, "a-z"};
  if (keeps_its_words(value))
    return {{value.words.begin(), value.words.end()},
            "",
            tr("{} takes only the values that the samples have", name)};
  return {{}, guessed_alphabet(value), tr("the characters of {} are a guess", name)};
}

}  // namespace grader::constraints
