// An instructor's pages on assignments and contests.

#include "server/course/teaming.hpp"
#include "server/web/assignment_form.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/rubric_form.hpp"

namespace grader::server {
namespace {

Response show_assignments(RequestContext& context) {
  std::vector<Fields> rows;
  for (const CourseAssignment& one : context.content().assignments()) {
    Fields row = one.rules ? assignment_fields(context, one) : Fields(context.locale);
    row.set("id", static_cast<std::size_t>(one.id()))
        .set("fault", one.fault)
        .set("problems", join(one.record.problems, ", "));
    rows.push_back(std::move(row));
  }
  std::reverse(rows.begin(), rows.end());
  const auto& problems = context.content().problems();
  const WorkerPool::Load load = context.site.workers.load();
  Fields fields(context.locale);
  fields.set("assignments", rows)
      .set("problem_count", problems.size())
      .flag("has_flaws", std::any_of(problems.begin(), problems.end(),
                                     [](const PublishedProblem& published) {
                                       return !published.loaded ||
                                              published.record.verified == false;
                                     }))
      .set("workers", fmt::format("{} / {}", load.busy, load.seats));
  context.read([&](Sql& sql) {
    const std::vector<User> users = all_users(sql);
    const auto students = std::count_if(users.begin(), users.end(), [](const User& user) {
      return user.role == Role::student && user.active;
    });
    fields.set("students", std::to_string(students))
        .flag("is_empty", students == 0)
        .set("queue", std::to_string(count_jobs(sql, JobKind::judge)))
        .flag("has_errors", !list_submissions(sql, {.verdict = Verdict::je}, 1).empty());
  });
  return page(context, "assignments", tr("Assignments"), fields, "assignments");
}

/// Null for `new`.
const CourseAssignment* edited_assignment(RequestContext& context) {
  if (context.parameters[0] == "new") return nullptr;
  if (const CourseAssignment* found = context.content().assignment(context.id(0))) return found;
  throw not_found();
}

Form blank_form(bool is_contest) {
  return Form::of_query(is_contest
                            ? "attempt=best&late_penalty=100&scoreboard=icpc&feedback=samples"
                            : "attempt=best&late_penalty=100");
}

void describe_form(RequestContext& context, const Form& form, const CourseAssignment* assignment,
                   Fields& fields) {
  for (const std::string& name : assignment_field_names())
    fields.set(("f_" + name).c_str(), replace_all(form[name], "\r", ""));
  const Strings chosen = form.all("problem");
  std::map<std::string, std::string> earlier_points;
  Strings ids;
  // One that was unticked keeps its place and its points, for when it is ticked again.
  for (const auto& [id, points] : assignment != nullptr ? assignment->record.places : Places{}) {
    if (context.content().find_problem(id) != nullptr) ids.push_back(id);
    if (!is_one_of(id, chosen)) earlier_points[id] = points;
  }
  for (const std::string& id : chosen) {
    if (!is_one_of(id, ids)) ids.push_back(id);
  }
  for (const PublishedProblem* published :
       context.content().problems_for(*context.user, context.request.arrived)) {
    if (!is_one_of(published->record.id, ids)) ids.push_back(published->record.id);
  }
  std::vector<Fields> problems;
  for (const std::string& id : ids) {
    problems.emplace_back(context.locale)
        .set("problem_id", id)
        .set("problem", problem_title(context, id))
        .flag("chosen", is_one_of(id, chosen))
        .set("points", form.has("points:" + id) ? form["points:" + id] : earlier_points[id]);
  }
  fields.flag("has_form", true)
      .set("invalid", form["invalid"])
      .set("problems", problems)
      .set("attempt_choices", choices(context,
                                      {{"", tr("The last")},
                                       {"best", tr("The best")},
                                       {"best-subtasks", tr("The best of each subtask")},
                                       {"first", tr("The first")},
                                       {"last-on-time", tr("The last on time")}},
                                      form["attempt"]))
      .set("partial_choices", choices(context,
                                      {{"", tr("By subtasks, if any")},
                                       {"tests", tr("By tests passed")},
                                       {"none", tr("All or nothing")}},
                                      form["partial"]))
      .set("rubric", rubric_form_rows(context, form))
      .set("team_choices", choices(context,
                                   {{form["teams"] == "false" ? "false" : "", tr("Each student")},
                                    {"true", tr("Each team")}},
                                   form["teams"]))
      .set("missing_choices",
           choices(context, {{"", tr("Blank")}, {"zero", tr("Zero")}}, form["missing"]))
      .set("board_choices", choices(context,
                                    {{"", tr("None for students")},
                                     {"points", tr("By points")},
                                     {"icpc", tr("ICPC: solved, then penalty")}},
                                    form["scoreboard"]))
      .set("hint_choices", choices(context,
                                   {{"", tr("No hints")},
                                    {"line", tr("The wrong line")},
                                    {"fix", tr("The line and a fix")}},
                                   form["hints"]))
      .set("feedback_choices",
           feedback_choices(context, tr("Default: up to a counterexample"), form["feedback"]));
}

Response show_editor(RequestContext& context) {
  const CourseAssignment* assignment = edited_assignment(context);
  const bool is_contest = context.query["kind"] == "contest";
  std::optional<Form> form = blank_form(is_contest);
  if (assignment != nullptr)
    form = assignment->rules ? form_from(*assignment->rules) : std::nullopt;
  const bool sent_text = context.form.has("definition");
  if (context.request.method == "POST" && !sent_text) form = context.form;
  Fields fields(context.locale);
  if (form) describe_form(context, *form, assignment, fields);
  fields.set("target", context.parameters[0])
      .flag("exists", assignment != nullptr)
      .set("version", context.form.has("version") || assignment == nullptr
                          ? context.form["version"]
                          : version_of(assignment->record.definition))
      .set("fault", assignment != nullptr ? assignment->fault : Message{})
      .flag("shows_text", sent_text || !form)
      .exact("definition", sent_text || assignment == nullptr ? context.form["definition"]
                                                              : assignment->record.definition);
  const Message fresh = is_contest ? tr("New contest") : tr("New assignment");
  return page(context, "assignment_editor",
              assignment != nullptr ? tr("Edit the assignment") : fresh, fields, "assignments");
}

/// It points at that extension's line in the assignment's file.
InputError extension_error(const Assignment& rules, std::size_t position, const Message& cause) {
  return rules.source->at("extensions").entries().at(position).key.error(cause);
}

/// What a file may say, but an instructor at this form would not mean.
void refuse_slips(const Assignment& rules, std::optional<Moment> opens) {
  for (std::size_t i = 0; i < rules.extensions.size(); ++i) {
    const Extension& extension = rules.extensions[i];
    if (extension.deadline >= rules.deadline) continue;
    throw extension_error(rules, i,
                          tr("the extension for '{}' ends before the deadline", extension.student));
  }
  if (rules.freeze && rules.freeze < opens && opens < rules.deadline) {
    throw rules.source->at("freeze").error(
        tr("the freeze is longer than the time from the opening to the deadline"));
  }
}

Places places_in(const Assignment& rules) {
  Places places;
  for (const Node& item : one_or_list(rules.source->at("problems"))) {
    const Node* points = item.kind() == Node::Kind::map ? item.find("points") : nullptr;
    const Task& task = rules.tasks[places.size()];
    places.emplace_back(task.problem.id, points != nullptr ? to_string(task.points) : "");
  }
  return places;
}

/// With what is to last of the assignment as it was.
AssignmentRecord record_of(const Assignment& rules, const std::string& definition,
                           const CourseAssignment* earlier, Moment time) {
  AssignmentRecord record{
      .definition = definition, .problems = problems_of(rules), .places = places_in(rules)};
  if (earlier == nullptr) return record;
  record.id = earlier->id();
  const std::optional<Moment> freeze =
      earlier->rules ? earlier->rules->freeze : earlier->record.frozen;
  if (rules.freeze && freeze && freeze <= time && freeze >= rules.opens) record.frozen = freeze;
  const bool has_places = !earlier->record.places.empty() || !earlier->rules;
  const Places places = has_places ? earlier->record.places : places_in(*earlier->rules);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto at = static_cast<std::ptrdiff_t>(std::min(i, record.places.size()));
    if (!is_one_of(places[i].first, record.problems))
      record.places.insert(record.places.begin() + at, places[i]);
  }
  return record;
}

Id save_definition(RequestContext& context, const CourseAssignment* assignment,
                   const std::string& definition) {
  const Assignment rules = context.content().parse(definition);
  refuse_slips(rules, rules.opens || assignment != nullptr ? rules.opens : context.request.arrived);
  return context.write([&](Sql& sql) {
    for (const AssignmentRecord& stored :
         assignment != nullptr ? all_assignments(sql) : std::vector<AssignmentRecord>{}) {
      if (stored.id == assignment->id()) context.require_version(stored.definition);
    }
    for (std::size_t i = 0; i < rules.extensions.size(); ++i) {
      const std::string& login = rules.extensions[i].student;
      if (find_login(sql, login)) continue;
      throw extension_error(rules, i,
                            tr("the extension is for '{}', which is nobody's login", login));
    }
    const Id id =
        save_assignment(sql, record_of(rules, definition, assignment, context.request.arrived));
    keep_renamed_lines(sql, id, context.form, rules);
    set_up_teams(sql, id, rules.teams == true);
    return id;
  });
}

Response save_from_editor(RequestContext& context) {
  const CourseAssignment* assignment = edited_assignment(context);
  std::string definition = replace_all(context.form["definition"], "\r\n", "\n");
  if (context.form.file("file") != nullptr)
    with_upload(context, "file", [&](const fs::path& file) {
      definition = read_text_file(file, mebibytes(1), encoding_in(context));
    });
  const bool is_text = context.form.has("definition") || context.form.has("file");
  try {
    if (!is_text) definition = definition_from(context.form, context.request.arrived);
    const Id id = save_definition(context, assignment, definition);
    context.site.course.events.course_changed();
    return redirect(fmt::format("/manage/gradebook/{}", id));
  } catch (const InputError& error) {
    if (is_text) throw;
    // The instructor has not seen the file, so the form shows the field in place of the line.
    context.form.add({"invalid", field_on_line(definition, error.place().line)});
    throw InputError({}, error.cause(), error.remedy());
  }
}

Response delete_assignment(RequestContext& context) {
  const CourseAssignment* assignment = edited_assignment(context);
  if (assignment == nullptr) throw not_found();
  context.write([&](Sql& sql) { remove_assignment(sql, assignment->id()); });
  context.site.course.events.course_changed();
  return redirect("/manage");
}

}  // namespace

Routes assignment_routes() {
  return {
      {"GET", "/manage", Access::instructor, show_assignments},
      {"GET", "/manage/assignments/{assignment}", Access::instructor, show_editor},
      {"POST", "/manage/assignments/{assignment}", Access::instructor, save_from_editor,
       show_editor, RequestPool::slow, BodyLimit::sheet},
      {"POST", "/manage/assignments/{assignment}/delete", Access::instructor, delete_assignment}};
}

}  // namespace grader::server
