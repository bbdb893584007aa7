#pragma once

#include "problems/compare/describe.hpp"
#include "problems/compare/squeezer.hpp"

namespace grader {

/// Passes quickly over as much as plainly agrees, and returns places from which `walk` finds just
/// what it would find from the beginning. Not for `json`.
Offsets skim(const Blob& expected, const Blob& actual, Comparison::Kind kind,
             const Squeezer::Method& method = {});

}  // namespace grader
