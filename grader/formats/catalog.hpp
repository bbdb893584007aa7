#pragma once

#include "problem/problem.hpp"

namespace grader {

struct FoundProblem {
  Problem problem;
  std::optional<fs::path> set;  ///< the problem set that it belongs to
};

std::optional<fs::path> set_at_or_above(const fs::path& start);

/// Finds problems: in the user's problem set, then among the bundled ones.
class Catalog {
 public:
  /// Without `set`, it is the one at or above the working folder, if any. Throws InputError if
  /// `set` is not a problem set.
  Catalog(const std::optional<fs::path>& set, fs::path bundled);

  const std::vector<fs::path>& sets() const { return sets_; }

  /// By id, alias or path. Throws InputError, suggesting the nearest name.
  FoundProblem find(const std::string& name) const;

  /// The set that was named, or that the working folder lies in.
  const std::optional<fs::path>& own_set() const { return own_; }

  /// The problems of that set. The faults of those that cannot be read go to `faults`.
  std::vector<FoundProblem> own(std::vector<Message>& faults) const;

  /// Every problem that can be read. The faults of the others go to `faults`.
  std::vector<FoundProblem> all(std::vector<Message>& faults) const;

 private:
  FoundProblem read(const fs::path& folder) const;

  std::vector<FoundProblem> read_all(const std::vector<fs::path>& sets,
                                     std::vector<Message>& faults) const;

  fs::path bundled_;
  std::optional<fs::path> own_;
  std::vector<fs::path> sets_;
};

}  // namespace grader
