// An instructor's page on one student's marks, with scores and comments by hand.

#include "classroom/overrides.hpp"
#include "report/class_reports.hpp"
#include "server/web/entry_view.hpp"
#include "server/web/schedule_view.hpp"

namespace grader::server {
namespace {

User student_at(const Call& call, Sql& sql) {
  const std::optional<User> user = find_user(sql, call.id(1));
  if (user && user->role == Role::student) return *user;
  throw not_found();
}

Adjustment stored_for(const std::string& problem, const std::vector<Adjustment>& stored) {
  const auto found = std::ranges::find(stored, problem, &Adjustment::problem);
  return found == stored.end() ? Adjustment{problem, std::nullopt, ""} : *found;
}

std::string score_text(const Adjustment& adjustment) {
  return adjustment.hundredths ? to_string(Points{*adjustment.hundredths}) : "";
}

/// Each field comes with what it held when the page was made, so that only what was changed is
/// saved. If the form is being shown again, what was typed stays.
void describe_adjustment(const Call& call, const Adjustment& stored, Fields& fields) {
  const auto describe = [&](const char* name, const char* was, const std::string& field,
                            const std::string& value) {
    const bool is_typed = call.form.has(field) && call.form[field] != call.form["was-" + field];
    fields.set(name, is_typed ? call.form[field] : value)
        .set(was, is_typed && !call.form.has("conflict") ? call.form["was-" + field] : value);
  };
  describe("given", "was_given", "score:" + stored.problem, score_text(stored));
  describe("remark", "was_remark", "comment:" + stored.problem, stored.comment);
}

Response show_grade(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  const Assignment& rules = *scheduled.rules;
  const Syllabus& syllabus = call.syllabus();
  const auto id = scheduled.id() == 0 ? std::nullopt : std::optional(scheduled.id());
  const auto [student, marked, stored, entries] = call.read([&](Sql& sql) {
    const User user = student_at(call, sql);
    return std::tuple(user, marks_of(sql, user, scheduled, syllabus),
                      adjustments_of(sql, scheduled.id(), user.id),
                      list_submissions(sql, {.user = user.id, .assignment = id}, 100));
  });
  std::vector<Fields> problems;
  for (std::size_t i = 0; i < rules.tasks.size(); ++i) {
    const Task& task = rules.tasks[i];
    problems.emplace_back(call.locale)
        .exact("cell", cell_html(call, marked.cells[i], task.points))
        .set("problem", task.problem.title)
        .set("problem_id", task.problem.id)
        .set("full", to_string(task.points))
        .set("notes", marked.grade.marks[i].notes);
    describe_adjustment(call, stored_for(task.problem.id, stored), problems.back());
  }
  Fields fields = heading_fields(call, scheduled);
  describe_adjustment(call, stored_for("", stored), fields);
  fields.set("student", student.name)
      .set("login", student.login)
      .set("problems", problems)
      .set("total", to_string(marked.so_far))
      .set("worth", to_string(rules.points()))
      .flag("asks_above", call.form.has("asks_above"))
      .set("entries", entry_rows(call, entries))
      .flag("shows_problem", true);
  return page(call, "grade", verbatim(student.name + " · ") + rules.title, fields, "desk");
}

/// What was typed in a field, if that is a change. If someone else has changed it too, that
/// goes to `conflicts`.
std::optional<std::string> change_in(const Call& call, const std::string& field,
                                     const std::string& stored, Message& conflicts) {
  const std::string typed = replace_all(trim(call.form[field]), "\r\n", "\n");
  const bool knows = call.form.has("was-" + field);
  const std::string was = replace_all(call.form["was-" + field], "\r\n", "\n");
  // A browser takes the line breaks out of a one-line field.
  if (!call.form.has(field) || typed == stored || (knows && typed == replace_all(was, "\n", "")))
    return std::nullopt;
  if (!knows || was == stored) return typed;
  conflicts = conflicts + tr("where you typed '{}', '{}' was saved; ",
                             "'{}'(이)라고 적은 칸에 '{}'이(가) 저장되었습니다. ", typed, stored);
  return std::nullopt;
}

Adjustment adjusted(Call& call, Adjustment adjustment, Points full, Message& conflicts) {
  if (const auto comment =
          change_in(call, "comment:" + adjustment.problem, adjustment.comment, conflicts))
    adjustment.comment = *comment;
  const auto typed =
      change_in(call, "score:" + adjustment.problem, score_text(adjustment), conflicts);
  if (!typed) return adjustment;
  const std::optional<Points> score = score_in(*typed);
  if (score > full && !call.form.has("above")) {
    call.form.add({"asks_above", ""});
    throw InputError(tr("{} is more than the full {}. If you mean it, tick the box below",
                        "{}점은 만점인 {}점보다 높습니다. 맞다면 아래 칸을 체크하세요",
                        to_string(*score), to_string(full)));
  }
  adjustment.hundredths = score ? std::optional(score->hundredths) : std::nullopt;
  return adjustment;
}

Response adjust_grade(Call& call) {
  const Scheduled& scheduled = call.assignment(call.parameters[0]);
  if (scheduled.id() == 0) throw not_found();
  std::map<std::string, Points> full{{"", scheduled.rules->points()}};
  for (const Task& task : scheduled.rules->tasks) full[task.problem.id] = task.points;
  call.write([&](Sql& sql) {
    const Id student = student_at(call, sql).id;
    const std::vector<Adjustment> stored = adjustments_of(sql, scheduled.id(), student);
    Message conflicts;
    for (const auto& [problem, points] : full) {
      const Adjustment before = stored_for(problem, stored);
      const Adjustment after = adjusted(call, before, points, conflicts);
      if (after != before) set_adjustment(sql, scheduled.id(), student, after);
    }
    if (conflicts.en.empty()) return;
    call.form.add({"conflict", ""});
    throw Refusal(409, conflicts + tr("that was after you opened this page, so nothing of yours "
                                      "was saved. Save again to replace it",
                                      "이 페이지를 연 뒤에 바뀐 것이라 아무것도 저장하지 "
                                      "않았습니다. 덮어쓰려면 다시 저장하세요"));
  });
  call.site.course.news.of_course(call.id(1));
  return redirect(fmt::format("/manage/gradebook/{}", scheduled.id()));
}

}  // namespace

Routes marking_routes() {
  return {{"GET", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, show_grade},
          {"POST", "/manage/gradebook/{assignment}/students/{id}", Access::instructor, adjust_grade,
           show_grade}};
}

}  // namespace grader::server
