#pragma once

// Makes programs of one student's files, and finds the problem of each.

#include "handin/sender.hpp"
#include "language/submission.hpp"

namespace grader {

/// Later attempts compare greater, and equal ones cannot be told apart.
struct AttemptOrder {
  std::string stamp;
  std::int64_t upload = 0;
  int number = 0;  ///< in its path

  auto operator<=>(const AttemptOrder&) const = default;
};

/// One program, for one problem.
struct Answer {
  struct File {
    const Item* item = nullptr;
    std::string name;
    bool support = false;
  };

  std::size_t problem = 0;
  std::vector<File> files;  ///< the one to start from first
  AttemptOrder order;
  bool marked_late = false;
  std::size_t own_folders = 0;
  bool is_chosen = false;  ///< by the instructor

  const std::string& path() const { return files.front().item->path; }
};

/// A file that was not matched, and that may be an answer.
struct Misgiving {
  enum class Weight {
    faint,   ///< only if the student has no answer to anything
    plain,   ///< only if the problem has no other
    strong,  ///< it could not be read, so it may also replace an earlier attempt
  };

  std::optional<std::size_t> problem;  ///< empty for any
  Weight weight = Weight::plain;
  AttemptOrder order;
};

/// A file that is not graded.
struct SetAside {
  std::string file;
  Message reason;
  std::string student{};
};

struct Handin {
  std::vector<Answer> answers;
  std::vector<Misgiving> misgivings;
  std::vector<SetAside> unmatched;
  std::vector<SetAside> ignored;
};

struct SortingRules {
  const Download& download;
  const ProblemNames& problems;
  const Config& config;
  std::map<std::string, std::size_t> chosen;  ///< the problem of a file, by its path
};

Handin sort_handin(const std::vector<Piece>& pieces, const SortingRules& rules);

/// Throws InputError if a file has changed for the worse since it was sorted.
Submission submission_of(const Answer& answer, const Download& download, const Language& language);

}  // namespace grader
