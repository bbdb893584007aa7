// An assignment's rejected submissions, grouped by the change that mends them.

#include "reports/fix_groups.hpp"
#include "server/course/redaction.hpp"
#include "server/web/assignment_view.hpp"

namespace grader::server {
namespace {

/// For each task, the submissions that count and were not accepted.
std::vector<std::vector<Id>> rejected_in(RequestContext& context,
                                         const CourseAssignment& assignment) {
  std::vector<std::vector<Id>> rejected(assignment.rules->tasks.size());
  std::set<Id> taken;  // a team's members share theirs
  const auto table = context.site.course.marks.table_of(assignment, context.content());
  for (const auto& row : table->rows) {
    for (std::size_t i = 0; i < row->cells.size(); ++i) {
      const GradebookCell& cell = row->cells[i];
      if (cell.submission != 0 && cell.verdict != Verdict::ac &&
          taken.insert(cell.submission).second)
        rejected[i].push_back(cell.submission);
    }
  }
  return rejected;
}

using ResultVisitor = std::function<void(const SubmissionRecord&, const Result&)>;

void visit_results(RequestContext& context, const std::vector<Id>& submissions,
                   const ResultVisitor& visit) {
  const CourseContent& content = context.content();
  context.read([&](Sql& sql) {
    for (const Id id : submissions) {
      const SubmissionRecord submission = find_submission(sql, id).value();
      if (const auto result = result_for(sql, submission, *context.user, content))
        visit(submission, *result);
    }
  });
}

/// What the searches for one problem's fixes have come to.
struct FixTally {
  FixGroups groups;
  std::size_t unmended = 0;
  std::size_t waiting = 0;
  std::size_t unsought = 0;

  void add(const SubmissionRecord& submission, const Result& result, Locale locale) {
    if (result.diagnosis && result.diagnosis->fix) {
      Fields link(locale);
      link.set("submission", std::to_string(submission.id)).set("student", submission.name);
      groups.add(*result.diagnosis->fix, link);
    } else if (submission.explaining) {
      ++waiting;
    } else {
      ++(can_seek_hints(submission, result) ? unsought : unmended);
    }
  }
};

std::string unless_zero(std::size_t count) {
  return count == 0 ? "" : std::to_string(count);
}

Response show_fixes(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  std::vector<Fields> problems;
  std::size_t waiting = 0;
  std::size_t unsought = 0;
  for (const std::vector<Id>& submissions : rejected_in(context, assignment)) {
    FixTally tally;
    visit_results(context, submissions, [&](const SubmissionRecord& one, const Result& result) {
      tally.add(one, result, context.locale);
    });
    const Task& task = assignment.rules->tasks[problems.size()];
    problems.emplace_back(context.locale)
        .set("problem", task.problem.title)
        .flag("is_clean", submissions.empty())
        .set("fixes", tally.groups.rows(context.locale))
        .set("unmended", unless_zero(tally.unmended));
    waiting += tally.waiting;
    unsought += tally.unsought;
  }
  Fields fields = heading_fields(context, assignment);
  fields.set("problems", problems)
      .set("waiting", unless_zero(waiting))
      .set("unsought", unless_zero(unsought));
  return page(context, "fixes", assignment.rules->title + tr(": the same fix"), fields,
              "assignments");
}

Response seek_fixes(RequestContext& context) {
  const CourseAssignment& assignment = context.assignment(context.parameters[0]);
  std::vector<Id> unsought;
  for (const std::vector<Id>& submissions : rejected_in(context, assignment)) {
    visit_results(context, submissions, [&](const SubmissionRecord& one, const Result& result) {
      if (can_seek_hints(one, result)) unsought.push_back(one.id);
    });
  }
  context.write([&](Sql& sql) {
    for (const Id id : unsought) enqueue_diagnosis(sql, id);
  });
  context.site.workers.wake();
  return redirect(fmt::format("/manage/gradebook/{}/fixes", context.parameters[0]));
}

}  // namespace

Routes fix_routes() {
  return {{"GET", "/manage/gradebook/{assignment}/fixes", Access::instructor, show_fixes, nullptr,
           RequestPool::slow},
          {"POST", "/manage/gradebook/{assignment}/fixes", Access::instructor, seek_fixes, nullptr,
           RequestPool::slow}};
}

}  // namespace grader::server
