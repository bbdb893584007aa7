#pragma once

// The ways to simplify an input, for shrink.cpp.

#include <map>

#include "gen/random.hpp"
#include "problems/input/shrinking/shrink.hpp"

namespace grader::input {

/// Changes a copy of the parts that it was proposed for.
using Change = std::function<void(Parts&)>;
using Changes = std::vector<Change>;

/// The positions from `first` up to `last`, which is left out.
struct Stretch {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// Stretches of `length` positions, by levels: halves, quarters and so on down to single ones. A
/// level of very many has only some, from all over.
std::vector<std::vector<Stretch>> stretches_of(std::int64_t length);

/// Values between `plain` and `value`, the nearest to `plain` first. Few, even if they are far
/// apart.
std::vector<std::int64_t> steps_towards(std::int64_t plain, std::int64_t value);

Changes cuts_of(const Parts& parts);
Changes lowerings_of(const Parts& parts);
Changes relabellings_of(const Parts& parts);

// Those among the cuts and the lowerings that keep a string to its pattern.
Changes pattern_cuts_of(const Parts& parts);
Changes pattern_lowerings_of(const Parts& parts);

void cut_at_random(Parts& parts, gen::Random& random);
void change_at_random(Parts& parts, gen::Random& random);

/// Gives the first string that no longer matches its pattern a new text, which is no longer.
void respell_misfit(Parts& parts, gen::Random& random);

/// How far all values are from plain.
Quantity weight_of(Parts& parts);

Edits text_cuts_of(const std::string& text);
Edits text_lowerings_of(const std::string& text);

}  // namespace grader::input
