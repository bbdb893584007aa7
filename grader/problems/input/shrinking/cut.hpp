#pragma once

#include "problems/input/validation/parts.hpp"

namespace grader::input {

/// Takes positions out of one dimension: the elements, rows, columns, vertices, edges or rounds
/// there. Numbers that announce it or point into it follow.
struct Cut {
  enum class Manner {
    plain,
    merging,    ///< a vertex hands its edges to a neighbour, as it always does in a tree
    summing,    ///< likewise, and distances are kept
    dullest,    ///< a grid loses as many lines, but those that hold least
    scattered,  ///< a grid loses as many lines, chosen by `seed`
  };

  Dimension dimension = no_dimension;
  std::vector<bool> dropped;
  Manner manner = Manner::plain;
  std::uint64_t seed = 0;

  /// The parts must be settled before, and again afterwards.
  void apply(Parts& parts) const;
};

/// The value that says least: zero or the nearest to it, the first letter, or a grid's background.
std::int64_t plain_value(const Part& part);

}  // namespace grader::input
