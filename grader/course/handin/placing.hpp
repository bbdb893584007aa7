#pragma once

// Which problem each of a student's files is for.

#include "course/handin/answers.hpp"
#include "course/handin/sources.hpp"

namespace grader {

/// What a file's surroundings say of its problem.
struct Placing {
  std::optional<std::size_t> problem;
  std::optional<Message> objection{};
  bool is_elsewhere = false;  ///< it is surely for a problem outside the assignment
};

class Placer {
 public:
  /// The rules must outlive it.
  Placer(const SortingRules& rules, const std::vector<HandedFile*>& pieces);

  Placing of(const HandedFile& piece) const;

  /// Failing its path, a link in it tells, or else that it defines the function of one problem.
  Placing of(const Source& source, const SourceGraph& web) const;

  /// Its problem or, if nothing objects, the only one that there is.
  std::optional<std::size_t> likely(const Placing& placing) const;

  /// Whether a program may start from it.
  bool is_entry(const Source& source, const Placing& placing, const SourceGraph& web) const;

  /// The innermost archive, or folder named for a problem or an attempt, that the file lies in.
  std::string folder_around(const HandedFile& piece) const;

 private:
  void note_hub_readme(const HandedFile& piece);

  const SortingRules& rules_;
  std::map<std::string, std::string> hub_aliases_;  ///< by folder
};

}  // namespace grader
