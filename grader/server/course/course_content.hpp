#pragma once

// The problems and assignments as they stand, and what follows from them at a given time.

#include "course/grading/assignment.hpp"
#include "server/store/assignments.hpp"
#include "server/store/users.hpp"
#include "server/versions/judging_rules.hpp"
#include "server/versions/version_cache.hpp"

namespace grader::server {

/// A problem that the server has, in its current version. Students may not see it yet.
struct PublishedProblem {
  ProblemRecord record;
  std::shared_ptr<const LoadedVersion> loaded;  ///< null if it cannot be read
  Message fault{};

  const Problem& problem() const { return loaded->problem; }

  /// Outside assignments.
  Reveal feedback() const;
};

Strings problems_of(const Assignment& rules);

JudgingRules judging_rules_of(const Task& task);

/// An assignment that the server has, read against the published problems.
struct CourseAssignment {
  AssignmentRecord record;
  std::optional<Assignment> rules;  ///< empty if they no longer fit the problems
  Message fault{};

  Id id() const { return record.id; }
  bool has_opened(Moment time) const { return rules && rules->opens.value_or(time) <= time; }
  bool has_teams() const { return rules && rules->teams == true; }

  bool is_given_to(Id course) const { return std::ranges::count(record.courses, course) > 0; }

  /// A student who came from a learning platform sees only their courses', and those that no course
  /// has ever had.
  bool is_for(const User& user) const;

  /// Null unless it sets that problem.
  const Task* task(const std::string& problem) const;

  /// With any extension.
  std::optional<Moment> deadline_of(const User& user) const;

  /// Whether work that came at `time` could still earn that user something.
  bool takes_work(const User& user, Moment time) const;
};

class CourseContent {
 public:
  CourseContent(std::int64_t revision, const std::vector<ProblemRecord>& problems,
                const std::vector<AssignmentRecord>& assignments, VersionCache& versions);

  std::int64_t revision() const { return revision_; }
  const std::vector<PublishedProblem>& problems() const { return problems_; }
  const std::vector<CourseAssignment>& assignments() const { return assignments_; }

  /// Those that can be read, and that are for `user` if there is one.
  std::vector<const CourseAssignment*> timetable(const User* user = nullptr) const;

  /// Every problem, with the best of all submissions counting. Its id is 0.
  const CourseAssignment& everything() const { return everything_; }

  // Null if there is none.
  const PublishedProblem* find_problem(const std::string& problem) const;
  const CourseAssignment* assignment(std::optional<Id> id) const;

  /// Open by itself, or in an assignment that has opened. While one that sets it is still to open,
  /// only another that is still running shows it. With `user`, it must be one for them.
  bool is_released(const PublishedProblem& published, Moment time,
                   const User* user = nullptr) const;

  /// Where one that has not opened shares a problem with one that still takes work.
  std::vector<Message> clashes_of(const CourseAssignment& awaited, Moment time) const;

  /// Those that the user may see.
  std::vector<const PublishedProblem*> problems_for(const User& user, Moment time) const;

  /// By id or alias, among those. Null if there is not just one.
  const PublishedProblem* find_visible(const std::string& name, const User& user,
                                       Moment time) const;

  /// The one that a submission goes to, preferring in turn one that takes work, `wanted`, one that
  /// counts attempts, and the nearest deadline. Null if none that has opened sets the problem.
  const CourseAssignment* destination(const std::string& problem, const User& user, Moment time,
                                      std::optional<Id> wanted) const;

  /// In that assignment, or none. The feedback is no more than any assignment allows that sets the
  /// problem and takes work.
  JudgingRules rules_for(const std::string& problem, std::optional<Id> id, Moment time) const;

  /// What students see in that assignment, with the same bound. None in a contest, and none outside
  /// assignments.
  HintLevel hints_for(const std::string& problem, std::optional<Id> id, Moment time) const;

  /// Reads an assignment file against these problems. Throws InputError.
  Assignment parse(const std::string& definition) const;

 private:
  const PublishedProblem* named(const std::string& name,
                                const std::vector<const PublishedProblem*>& among) const;

  std::int64_t revision_;
  std::vector<PublishedProblem> problems_;  ///< in the natural order of their ids
  std::map<std::string, std::size_t> places_;
  std::vector<CourseAssignment> assignments_;
  CourseAssignment everything_;
};

}  // namespace grader::server
