#pragma once

// The hints for a class, which are sought once its marks are known.

#include "course/grading/batch.hpp"

namespace grader {

/// The rejected programs that count, and that have not yet been searched as far as is wanted.
class ClassHints {
 public:
  /// The instructor gets a fix wherever a task has hints or `options` asks for explanations. A
  /// report that goes straight to a student gets only the task's level. It keeps its arguments.
  ClassHints(ClassReport& report, const Download& download, const ClassFolder& folder,
             const BatchOptions& options);

  bool empty() const { return searches_.empty(); }

  /// Keeps each diagnosis in the folder. No search begins after `total`, and a note in the report
  /// then says how many are left.
  void seek(Duration total);

 private:
  struct Search {
    const Task* task = nullptr;
    Workshop* workshop = nullptr;
    HintLevel level = HintLevel::none;
    std::vector<Mark*> marks;  ///< that share one result
  };

  HintLevel level_wanted(const Task& task) const;
  void carry_out(const Search& search, int jobs, const std::stop_token& stop) const;
  std::optional<Explanation> explanation_of(const Search& search, const Submission& submission,
                                            const Result& kept, int jobs,
                                            const std::stop_token& stop) const;

  ClassReport& report_;
  const Download& download_;
  const ClassFolder& folder_;
  const BatchOptions& options_;
  std::vector<Search> searches_;
};

}  // namespace grader
