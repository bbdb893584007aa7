#pragma once

#include "course/grading/attempts.hpp"
#include "course/grading/batch.hpp"
#include "course/grading/class_files.hpp"

namespace grader {

/// Tells `sources` of the files that overrides name.
void add_named_files(const std::vector<Override>& overrides, const Assignment& assignment,
                     ClassSources& sources);

struct ClassRules {
  const Assignment& assignment;
  const Roster& roster;
  const std::vector<Override>& overrides;
  bool is_whole_class = true;  ///< otherwise an extension or an override may be someone else's
};

/// Judges and marks a class. The report points into all its arguments. Before judging anything it
/// throws InputError for an override or an extension that fits no student or file.
ClassReport grade_class(const ClassFiles& files, const ClassRules& rules, const ClassFolder& folder,
                        const BatchOptions& options);

}  // namespace grader
