// The page on which a marker reads and marks one student's work, or one team's.

#include "server/web/assignment_view.hpp"
#include "server/web/field_changes.hpp"
#include "server/web/marked_code.hpp"
#include "server/web/marking_access.hpp"
#include "server/web/rubric_view.hpp"

namespace grader::server {
namespace {

/// The digits 1 to 9 go to the oldest, so that a new comment moves none.
constexpr std::size_t comments_with_keys = 9;

template <typename Ids>
std::string id_list(const Ids& ids) {
  Strings words;
  for (const Id id : ids) words.push_back(std::to_string(id));
  return join(words, " ");
}

/// `was` is not empty if it is ticked as things stand.
void describe_tick(const RequestContext& context, const std::string& field, const std::string& was,
                   Fields& fields) {
  fields.flag("is_ticked", tick_in(context, field).value_or(!was.empty())).set("was_ticked", was);
}

/// Its checkbox names the comments that the marker saw, so that unticking it removes no others.
Fields reusable_fields(const RequestContext& context, const ReusableComment& comment,
                       std::size_t position, const Marking& marking) {
  std::vector<Id> uses;
  for (const MarkerComment& one : marking.comments) {
    if (one.reusable == comment.id) uses.push_back(one.id);
  }
  Fields fields(context.locale);
  fields.set("reusable_id", std::to_string(comment.id))
      .set("words", comment.text)
      .set("deduction", deduction_text(comment.deduction))
      .set("amount", to_string(Points{comment.deduction}))
      .flag("is_chosen", context.form["reuse"] == std::to_string(comment.id))
      .set("digit", position < comments_with_keys ? std::to_string(position + 1) : "");
  describe_tick(context, fmt::format("use:{}", comment.id), id_list(uses), fields);
  return fields;
}

Fields line_fields(const RequestContext& context, const RubricLine& line, const MarkedWork& work,
                   const std::vector<ReusableComment>& reusable) {
  const std::string key = key_of(line);
  const LineMark mark = work.marking.line(key);
  const MarkingState state = state_of_line(line, work.marking, work.counting);
  std::vector<Fields> own;
  for (std::size_t i = 0; i < reusable.size(); ++i) {
    if (reusable[i].rubric_line == key)
      own.push_back(reusable_fields(context, reusable[i], i, work.marking));
  }
  Fields fields(context.locale);
  fields.set("key", key)
      .set("line_name", line.name)
      .set("description", line.description)
      .set("full", to_string(line.points))
      .set("mark", to_string(earned_on(line, work.marking)))
      .set("by", mark.marker)
      .flag("is_kept_under", context.form["rubric"] == key)
      .set("reusable", std::move(own));
  describe_state(state, fields);
  describe_tick(context, "done:" + key, state == MarkingState::marked ? "on" : "", fields);
  describe_field(context, "score:" + key,
                 mark.hundredths ? to_string(Points{*mark.hundredths}) : "", "given", fields);
  describe_field(context, "comment:" + key, mark.comment, "remark", fields);
  return fields;
}

Fields member_fields(const RequestContext& context, const StudentMarks& marks,
                     const Assignment& rules) {
  Fields fields(context.locale);
  fields.set("student", marks.grade.name)
      .set("login", marks.grade.id)
      .set("total", marks.grade.total ? to_string(*marks.grade.total) : "")
      .flag("is_held", !marks.grade.total && marks.grade.standing != Standing::missing)
      .flag("total_by_hand", marks.grade.overridden)
      .set("problems", problem_points(context, rules, marks));
  return fields;
}

void describe_work(RequestContext& context, Sql& sql, const CourseAssignment& assignment,
                   const MarkedWork& work, Fields& fields) {
  const Assignment& rules = *assignment.rules;
  const std::vector<ReusableComment> reusable = reusable_comments(sql, assignment.id());
  std::vector<Fields> lines;
  for (const RubricLine& line : rules.rubric)
    lines.push_back(line_fields(context, line, work, reusable));
  std::vector<Fields> members;
  MarkingState state = MarkingState::nothing;
  for (const StudentMarks& marks : work.members) {
    members.push_back(member_fields(context, marks, rules));
    state = std::max(state, marks.state());
  }
  std::vector<Fields> requests;
  for (const ReviewRequest& request : work.marking.requests) {
    describe_field(context, fmt::format("answer:{}", request.id), request.answer, "reply",
                   requests.emplace_back(request_fields(context, request)));
  }
  describe_state(state, fields);
  describe_marked_code(context, sql, work, work.counting, rules, fields);
  fields.set("lines", std::move(lines))
      .set("members", std::move(members))
      .set("requests", std::move(requests))
      .flag("has_reusable_comments", !reusable.empty())
      .set("team", work.owner.team ? work.owner.team->name : "")
      .set("team_id", std::to_string(work.owner.team ? work.owner.team->id : 0))
      .set("seen", context.form.has("seen") ? context.form["seen"] : id_list(work.counting));
}

}  // namespace

Response show_marking(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  Fields fields = assignment_fields(context, assignment);
  const std::string who = context.read([&](Sql& sql) {
    const MarkedWork work(sql, required_student(find_user(sql, context.id(1))), assignment,
                          context.content());
    describe_work(context, sql, assignment, work, fields);
    return work.owner.team ? work.owner.team->name : work.student.name;
  });
  const MarkingOrder order(context, assignment);
  for (const char* name : {"text", "line", "deduct"})
    fields.set(("typed_" + std::string(name)).c_str(), replace_all(context.form[name], "\r", ""));
  fields.set("who", who)
      .set("assignment_id", std::to_string(assignment.id()))
      .set("student_id", std::to_string(context.id(1)))
      .set("worth", to_string(assignment.rules->points()))
      .set("done", order.count(MarkingState::marked))
      .set("count", order.with_work())
      .flag("can_edit", true)
      .flag("is_saved", context.query.has("saved"))
      .flag("is_released", assignment.record.released.has_value())
      .flag("has_next", order.after(context.id(1)) != nullptr)
      .flag("has_previous", order.before(context.id(1)) != nullptr);
  return page(context, "marking", verbatim(who + " · ") + assignment.rules->title, fields,
              "marking");
}

}  // namespace grader::server
