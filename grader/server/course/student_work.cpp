#include "server/course/student_work.hpp"

namespace grader::server {

bool StudentWork::has(Id submission) const {
  return std::ranges::any_of(*submissions, [&](const SubmissionSummary& one) {
    return one.id == submission && one.assignment == owner.assignment;
  });
}

StudentWork work_of(Sql& sql, const User& student, const CourseAssignment& assignment,
                    Audience audience, SubmissionHistory own) {
  const Id id = assignment.id();
  StudentWork work{
      student, {id, student.id}, std::move(own), adjustments_of(sql, id, student.id), {}};
  if (assignment.has_teams()) work.owner.team = team_of(sql, id, student.id);
  if (work.owner.team || !work.submissions) {
    work.submissions = std::make_shared<const std::vector<SubmissionSummary>>(
        work.owner.team
            ? submissions_of_team(sql, work.owner.team->id)
            : submissions_of(sql, student.id, id == 0 ? std::nullopt : std::optional(id)));
  }
  if (audience == Audience::student && !assignment.record.released) {
    work.adjustments = automatic_adjustments(std::move(work.adjustments), *assignment.rules);
    return work;
  }
  if (id != 0) work.marking = marking_of(sql, work.owner);
  for (ReviewRequest& request : work.marking.requests) {
    if (audience == Audience::student && request.is_open) request.answer.clear();
  }
  return work;
}

std::vector<Adjustment> automatic_adjustments(std::vector<Adjustment> adjustments,
                                              const Assignment& rules) {
  if (!rules.rubric.empty())
    std::erase_if(adjustments, [](const Adjustment& one) { return one.problem.empty(); });
  return adjustments;
}

StudentMarks marks_of(const StudentWork& work, const CourseAssignment& assignment,
                      const CourseContent& content) {
  StudentMarks marks = marks_of(work.student, *work.submissions, work.adjustments, assignment,
                                content, &work.marking);
  if (work.owner.team) marks.grade.team = work.owner.team->name;
  return marks;
}

StudentMarks marks_of(Sql& sql, const User& student, const CourseAssignment& assignment,
                      const CourseContent& content) {
  return marks_of(work_of(sql, student, assignment, Audience::marker), assignment, content);
}

MarkedWork::MarkedWork(Sql& sql, const User& one, const CourseAssignment& assignment,
                       const CourseContent& content)
    : StudentWork(work_of(sql, one, assignment, Audience::marker)) {
  for (const Id id : students_of(sql, owner)) {
    const User member = find_user(sql, id).value();
    if (!member.active && id != one.id) continue;
    members.push_back(marks_of(member, *submissions, adjustments_of(sql, assignment.id(), id),
                               assignment, content, &marking));
    counting.merge(members.back().counting());
  }
}

}  // namespace grader::server
