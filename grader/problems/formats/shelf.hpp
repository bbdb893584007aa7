#pragma once

#include "problems/formats/testcase_ac.hpp"

namespace grader {

struct FoundProblem {
  Problem problem;
  std::optional<fs::path> set;  ///< the problem set that it belongs to, or that lists its source
};

/// Only what `list` shows is sure to be filled in.
struct ListedProblem {
  FoundProblem found;
  std::size_t tests = 0;
};

/// A place where problems are known by name: a problem set, or a listed source.
class Shelf {
 public:
  struct Entry {
    std::string id;
    std::string path;
    std::string alias{};  ///< only in a clone of testcase.ac, where the place gives it
  };

  static Shelf of_set(const fs::path& set);

  /// `owner` is the set that lists it.
  static Shelf of_source(const fs::path& folder, const std::optional<fs::path>& owner);

  const std::optional<fs::path>& set() const { return set_; }

  /// Reads no problem.
  std::vector<Entry> entries() const;

  /// Finds a name without listing thousands, where the place tells it.
  std::optional<Entry> shortcut_to(const std::string& name) const;

 private:
  enum class Kind { set, packages, collections };

  Shelf(Kind kind, std::vector<fs::path> folders, std::optional<fs::path> set)
      : kind_(kind), folders_(std::move(folders)), set_(std::move(set)) {}

  Kind kind_;
  std::vector<fs::path> folders_;  ///< of testcase.ac, each is a collection such as `boj`
  std::optional<fs::path> set_;
};

}  // namespace grader
