#pragma once

// Makes programs of one student's files, and finds the problem of each.

#include "course/handin/attempt_order.hpp"
#include "languages/submission.hpp"

namespace grader {

/// One program, for one problem.
struct Answer {
  struct File {
    const Item* item = nullptr;
    std::string name;
    bool support = false;
    bool is_wanted = true;  ///< otherwise it only shows that the student took up the problem
  };

  std::size_t problem = 0;
  std::vector<File> files;  ///< the one to start from first
  AttemptOrder order;
  bool marked_late = false;
  std::size_t own_folders = 0;
  bool is_chosen = false;              ///< by the instructor
  bool is_named = false;               ///< for its problem, and not as a test of it
  const Language* language = nullptr;  ///< by its name, in the configuration that sorted it
  bool is_test = false;                ///< it starts from the student's own test
  bool is_start = false;               ///< it starts from `main.py` or the like
  bool is_by_names = false;            ///< its problem names its files

  std::vector<File> data{};  ///< the files that are no sources, if the problem takes any

  /// The same program with all the sources of its folder, as `judge` takes a folder, if those are
  /// other files than it was seen to use. The better of the two counts.
  std::shared_ptr<const Answer> whole{};

  const std::string& path() const { return files.front().item->path; }

  /// Whether the two are one piece of work, started from different files.
  bool overlaps(const Answer& other) const;
};

/// A file that was not matched, and that may be an answer.
struct UnmatchedFile {
  enum class Weight {
    faint,   ///< only if the student has no answer to anything
    plain,   ///< also if the problem has none, or only an earlier one short of full marks
    strong,  ///< it could not be read, so it may replace any attempt that is not surely later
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
  std::vector<UnmatchedFile> unmatched_files;
  std::vector<SetAside> unmatched;
  std::vector<SetAside> ignored;
};

struct SortingRules {
  const Download& download;
  const ProblemNames& problems;
  const Config& config;
  std::map<std::string, std::size_t> chosen;  ///< the problem of a file, by its path
};

/// Why such a file is set aside.
Message own_test();

Handin sort_handin(std::vector<HandedFile> pieces, const SortingRules& rules);

/// Throws InputError if a file has changed for the worse since it was sorted.
Submission submission_of(const Answer& answer, const Download& download, const Language& language);

}  // namespace grader
