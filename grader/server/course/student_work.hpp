#pragma once

// All that one student's marks on one assignment depend on.

#include "server/course/marks.hpp"
#include "server/course/submission_cache.hpp"

namespace grader::server {

struct StudentWork {
  User student;
  WorkOwner owner;
  SubmissionHistory submissions;  ///< their team's, if they have one
  std::vector<Adjustment> adjustments;
  Marking marking;

  /// Whether that submission is among those for the assignment.
  bool has(Id submission) const;
};

/// Until the marks are released, a student gets nothing that a marker has entered.
enum class Audience { marker, student };

/// `own` saves reading the student's submissions.
StudentWork work_of(Sql& sql, const User& student, const CourseAssignment& assignment,
                    Audience audience, SubmissionHistory own = nullptr);

/// Without a total by hand, if that would tell of a rubric's marks.
std::vector<Adjustment> automatic_adjustments(std::vector<Adjustment> adjustments,
                                              const Assignment& rules);

StudentMarks marks_of(const StudentWork& work, const CourseAssignment& assignment,
                      const CourseContent& content);

/// As a marker sees them.
StudentMarks marks_of(Sql& sql, const User& student, const CourseAssignment& assignment,
                      const CourseContent& content);

/// What is marked together: a student's work, or their team's.
struct MarkedWork : StudentWork {
  MarkedWork(Sql& sql, const User& one, const CourseAssignment& assignment,
             const CourseContent& content);

  std::vector<StudentMarks> members;

  /// For any of them. An extension can make another submission count for one member.
  std::set<Id> counting;
};

}  // namespace grader::server
