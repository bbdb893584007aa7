#pragma once

#include <map>
#include <optional>
#include <set>

#include "problems/model/problem.hpp"
#include "support/base/names.hpp"

namespace grader {

/// Tells from the name of a file or a folder which problem it is for.
class ProblemNames {
 public:
  /// Of the assignment's next problem. `more` are further names for it. It must outlive this.
  void add(const Problem& problem, const Strings& more);

  /// Of a problem that is not in the assignment.
  void add_other(const Problem& problem);

  /// Instead of those: one problem, that every program is for.
  void take_any() {
    add({}, {});
    takes_any_ = true;
  }
  bool takes_any() const { return takes_any_; }

  std::size_t count() const { return functions_.size(); }

  /// The problems that have `submit`, by their positions.
  const std::map<std::size_t, const Problem*>& naming_files() const { return naming_files_; }

  /// Whether some problem has none.
  bool takes_unnamed_files() const { return naming_files_.size() < count(); }

  /// The function that the problem asks for, or nothing.
  const std::string& function_of(std::size_t problem) const { return functions_[problem]; }

  struct Mention {
    std::vector<std::size_t> problems;
    std::string other;  ///< a problem outside the assignment
  };
  Mention in(std::string_view name) const;

  /// `boj:2178`, or whatever else is exactly a problem's name.
  std::optional<std::size_t> named(std::string_view name) const;

  /// A name, parted into the problems that stand apart in it and the rest. Those outside the
  /// assignment count only in a file's name.
  struct Parted {
    std::string rest;
    std::string problems;
  };
  Parted part(const std::string& name, bool of_file) const;

 private:
  bool takes_any_ = false;
  std::vector<std::string> functions_;
  std::map<std::size_t, const Problem*> naming_files_;
  std::set<std::string> file_stems_;  ///< folded, of what those want and what they provide
  std::multimap<std::string, std::size_t> names_;  ///< folded
  std::map<std::string, std::string> others_;      ///< the id, by folded name
};

/// Consecutive parts of a name.
struct NameRun {
  std::size_t first = 0;
  std::size_t last = 0;
  std::string folded;
};

/// The runs that `is_known` accepts, except those inside a longer one.
std::vector<NameRun> known_runs(const std::vector<NamePart>& parts,
                                const std::function<bool(const std::string&)>& is_known);

/// `boj:2178` or `programmers:84021`, if the text links to that problem's page.
std::optional<std::string> linked_alias(std::string_view text);

/// Likewise for the path of a file that BaekjoonHub saved.
std::optional<std::string> hub_alias(const Strings& steps);

/// Whether it is one of BaekjoonHub's folders for a judge, such as `백준`.
bool is_hub_folder(const std::string& name);

/// The number in `attempt2`, `maze_v2`, `2차` or `maze (2)`, and where that mark starts.
std::optional<std::pair<int, std::size_t>> attempt_mark(const std::string& name);

}  // namespace grader
