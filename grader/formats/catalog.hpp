#pragma once

#include "problem/problem.hpp"

namespace grader {

struct FoundProblem {
  Problem problem;
  std::optional<fs::path> set;  ///< the problem set that it belongs to
};

/// Finds problems: in the user's problem set, then among the bundled ones.
class Catalog {
 public:
  /// Without `set`, it is the one at or above the working folder, if any. Throws InputError if
  /// `set` is not a problem set.
  Catalog(const std::optional<fs::path>& set, fs::path bundled);

  const std::vector<fs::path>& sets() const { return sets_; }

  /// By id, alias or path. Throws InputError, suggesting the nearest name.
  FoundProblem find(const std::string& name) const;

  /// Every problem that can be read. The faults of the others go to `faults`.
  std::vector<FoundProblem> all(std::vector<Message>& faults) const;

 private:
  FoundProblem read(const fs::path& folder) const;

  fs::path bundled_;
  std::vector<fs::path> sets_;
};

}  // namespace grader
