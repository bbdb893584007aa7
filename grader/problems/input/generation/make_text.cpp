#include "problems/input/generation/make_text.hpp"

namespace grader::input {
namespace {

Letters plain_text(const Text& text, std::int64_t length, Pattern pattern, gen::Random& random) {
  const Letters& letters = text.alphabet.letters;
  Letters made = make_sequence(pattern, length, {0, std::ssize(letters) - 1}, random);
  for (std::int64_t i = 0; i < length; ++i) {
    const bool blank_end = letters[made[i]] == ' ' && (i == 0 || i == length - 1);
    made[i] = letters[blank_end ? 1 : made[i]];
  }
  if (length > 0 && text.first && !text.first->has(made[0])) made[0] = text.first->letters.front();
  return made;
}

/// The lowest strings are flat, and the highest nest as deeply as they can.
int greed_for(Pattern pattern, gen::Random& random) {
  if (pattern == Pattern::lowest || pattern == Pattern::alternating) return 0;
  if (pattern == Pattern::highest || pattern == Pattern::palindrome) return 100;
  return random.pick<int>({30, 50, 50, 50, 70, 90});
}

}  // namespace

std::optional<Letters> make_text(const Text& text, std::int64_t length, Span allowed,
                                 Pattern pattern, gen::Random& random) {
  if (!text.grammar) return plain_text(text, length, pattern, random);
  constexpr int most_tries = 20;
  constexpr std::int64_t most_letters_tried = 100'000;
  std::optional<Letters> nearest;
  for (int tries = 0; tries < most_tries; ++tries, pattern = Pattern::random) {
    const Letters picks = make_sequence(pattern, length, {0, Grammar::pick_range - 1}, random);
    const int greed = greed_for(pattern, random);
    std::optional<Letters> made = text.grammar->spell(picks, greed, random);
    if (made && (made->empty() || (made->front() != ' ' && made->back() != ' '))) {
      if (std::ssize(*made) == length) return made;
      if (within(allowed, std::ssize(*made)) == std::ssize(*made)) nearest = std::move(made);
    }
    if (tries * length > most_letters_tried) break;
  }
  return nearest;
}

}  // namespace grader::input
