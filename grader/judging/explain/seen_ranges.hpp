#pragma once

#include "problems/input/validation/parts.hpp"

namespace grader {

/// The least and the greatest of each size and value in some inputs. Where a description's bounds
/// are guesses, only these are known to be allowed.
class SeenRanges {
 public:
  /// The description must outlive it.
  SeenRanges(const input::Description& description, const Strings& inputs);

  /// Whether the input is valid, and stays within them.
  bool admit(const std::string& input) const;

 private:
  /// A part of the description, and which of its measures.
  using Key = std::pair<const void*, int>;
  using Ranges = std::map<Key, input::Span>;

  bool widen(Ranges& ranges, const std::string& input) const;

  const input::Description* description_;
  Ranges ranges_;
};

}  // namespace grader
