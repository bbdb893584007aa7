#pragma once

#include "gen/random.hpp"
#include "problems/input/generation/style.hpp"

namespace grader::input {

using Numbers = std::vector<std::int64_t>;

/// `length` numbers within `span`, which must not be empty unless `length` is 0.
Numbers make_sequence(Pattern pattern, std::int64_t length, Span span, gen::Random& random);

/// As make_sequence, as far as values that are all different can follow the pattern. The span must
/// hold enough.
Numbers make_distinct(Pattern pattern, std::int64_t length, Span span, gen::Random& random);

/// The pattern's value at `index` of `length`, for values that are made one at a time. `key` is the
/// same for all of one sequence.
std::int64_t value_at(Pattern pattern, std::int64_t index, std::int64_t length, Span span,
                      std::uint64_t key, gen::Random& random);

}  // namespace grader::input
