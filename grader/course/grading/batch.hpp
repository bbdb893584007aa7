#pragma once

#include "authoring/test_suite.hpp"
#include "course/grading/class_folder.hpp"
#include "course/grading/class_report.hpp"

namespace grader {

struct BatchOptions {
  Work work;
  std::string version;  ///< of the grader, since a later one may correct a verdict
  bool run_all = false;
  bool strict = false;
  bool force = false;  ///< reuse no result
  bool explain = false;
  std::optional<Duration> explain_time;
  std::function<Workshop&(const Task&)> workshop_of;
};

struct Batch {
  std::map<const Answer*, Summary> summaries;
  std::size_t judged = 0;
  std::size_t reused = 0;
  std::map<std::size_t, Strings> unit_test_names{};  ///< by task
};

Summary summary_of(const std::string& key, const Result& result, const Problem& problem);

/// In the language that the task takes it for.
Submission submission_for(const Answer& answer, const Download& download, const Task& task,
                          const Config& config);

/// Judges those of the answers that `folder` has no result for, and keeps theirs there. A result is
/// reused if the source, the tests, the limits and the toolchain are the same, and it is not JE.
Batch judge_answers(const std::vector<const Answer*>& answers, const Assignment& assignment,
                    const Download& download, const ClassFolder& folder,
                    const BatchOptions& options);

}  // namespace grader
