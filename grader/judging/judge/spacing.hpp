#pragma once

// Whether a rejected output is right but for its whitespace.

#include "judging/judge/output_judge.hpp"

namespace grader {

/// The output's items, with the whitespace that the answer has around its own. An item is a word, a
/// number or a single sign, so `a:1` has the items of `a: 1`, but `12` not those of `1 2`. Empty if
/// their count differs, if the output is spaced so already or, with `must_match`, if any differs.
std::optional<Blob> respaced(const Blob& answer, const Blob& output, bool must_match);

/// Whether the problem gives the test's full credit to the output once it is respaced.
bool differs_only_in_spacing(TestSet& tests, const TestData& data, const Blob& output,
                             const std::stop_token& stop);

}  // namespace grader
