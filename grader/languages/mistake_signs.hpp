#pragma once

// Conditions that the rules of several languages share.

#include "languages/mistake.hpp"

namespace grader::mistakes {

/// Of the first number that has a decimal point. 0 if there is none.
std::size_t decimals_in(std::string_view text);

// Signs in a run.

bool has_large_numbers(const Evidence& run);
bool reads_negatives(const Evidence& run);
bool reads_reals(const Evidence& run);
bool reads_spaces(const Evidence& run);
bool reads_much(const Evidence& run);
bool expects_much(const Evidence& run);
bool expects_reals(const Evidence& run);
bool prints_too_much(const Evidence& run);
bool prints_nothing(const Evidence& run);
bool prints_other_decimals(const Evidence& run);
bool prints_stray_minus(const Evidence& run);
bool prints_digits_for_letters(const Evidence& run);
bool lacks_separators(const Evidence& run);

/// Whether the output has that text and the answer does not.
bool prints_stray(const Evidence& run, std::string_view text);

// Conditions on a match.

/// Whether the name `a` is a slip away from one of `known` or another name, which becomes `b`.
bool is_misspelt(Match& match, std::string_view known);

/// Likewise for a name that is used only once, and near the compile error if there is one.
bool is_lone_misspelling(Match& match, std::string_view known);

/// Whether the body `b` can neither leave its loop nor change what the condition `c` reads.
bool never_changes(Match& match);

/// Whether the body `b` calls its own function `f` twice, and changes nothing.
bool recurs_twice(Match& match);

/// What a runtime could not read as a number. It follows the diagnostic's last `: `.
std::string_view unreadable_text(const Match& match);

}  // namespace grader::mistakes
