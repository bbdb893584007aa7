#pragma once

// What `grade`, `similar` and `export` share.

#include "cli/invocation.hpp"
#include "course/grading/assignment.hpp"
#include "course/handin/roster.hpp"
#include "course/handin/student_sheet.hpp"

namespace grader {

void declare_assignment(Parser& parser, std::string& assignment);

/// What a class handed in, who is in it, and where the reports go.
struct ClassFlags {
  std::string assignment;
  std::string submissions;
  std::string out;
  std::string roster;
  std::string gradebook;

  void declare_class(Parser& parser, const Message& gradebook_help);
};

/// The set in which an assignment file lies. Empty if `assignment` names a problem.
std::optional<fs::path> set_of_assignment(const std::string& assignment);

/// Without `--set`, an assignment file's problems are looked for from its own folder.
Catalog catalog_for_assignment(const std::string& assignment, const Invocation& invocation);

/// With the limits and the level of feedback that flags ask for.
Assignment open_assignment(const std::string& name, const Catalog& catalog,
                           const Invocation& invocation, const LimitFlags& limits = {},
                           const JudgingFlags& judging = {});

struct ClassList {
  Roster roster;
  std::vector<Message> columns_read;  ///< for each sheet, what its columns were taken for
};

/// The students of `gradebook`, if it is not null, joined with those of the file `roster`, if it is
/// named. Times are read only with a `zone`.
ClassList read_class_list(const Sheet* gradebook, const std::string& roster,
                          const Encoding& encoding, const std::string& zone);

/// One for each problem, since each may have limits of its own. It is made when first asked for.
class TaskContexts {
 public:
  TaskContexts(const Invocation& invocation, const Assignment& assignment,
               std::vector<fs::path> secrets);

  Workshop& workshop_of(const Task& task);

  /// Derives the time limits that are still awaited.
  void settle(Assignment& assignment);

 private:
  const Invocation& invocation_;
  std::vector<fs::path> secrets_;
  std::map<fs::path, JudgingContext> contexts_;
};

}  // namespace grader
