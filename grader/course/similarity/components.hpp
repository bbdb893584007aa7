#pragma once

#include <numeric>
#include <vector>

namespace grader {

/// The groups that links make of some things, which are numbered from 0.
class Components {
 public:
  explicit Components(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// The same for all of one group.
  std::size_t group_of(std::size_t one) {
    while (parents_[one] != one) {
      parents_[one] = parents_[parents_[one]];
      one = parents_[one];
    }
    return one;
  }

  /// False if they were in one group already.
  bool link(std::size_t one, std::size_t other) {
    const std::size_t first = group_of(one);
    const std::size_t second = group_of(other);
    parents_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace grader
