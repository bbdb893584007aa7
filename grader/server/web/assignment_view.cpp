#include "server/web/assignment_view.hpp"

#include "server/web/progress.hpp"

namespace grader::server {
namespace {

Message late_rule_in_words(const LateRule& late) {
  const std::string share = to_string(Points{late.penalty});
  Message text = tr("Late work loses {}%", share);
  if (late.per) {
    text = tr(
        "Late work loses {}% for each {}", share,
        late.per->length() == std::chrono::days(1) ? tr("day") : period_text(late.per->length()));
  }
  if (late.penalty == 0) text = tr("Late work is marked as late");
  if (late.most < LateRule::everything)
    text = text + tr(" (at most {}%)", to_string(Points{late.most}));
  if (std::min(late.penalty, late.most) == LateRule::everything) {
    text = tr("Late work earns nothing");
  } else if (late.until) {
    text = text + tr(", and earns nothing after {}", period_text(late.until->length()));
  }
  if (late.grace.length() > Seconds(0))
    text = text + tr(". There is {} of grace", period_text(late.grace.length()));
  return text + verbatim(".");
}

}  // namespace

Fields assignment_fields(const RequestContext& context, const CourseAssignment& assignment) {
  const Assignment& rules = *assignment.rules;
  const Moment time = context.request.arrived;
  const std::optional<Moment> deadline = assignment.deadline_of(*context.user);
  const bool has_opened = assignment.has_opened(time);
  const bool is_past = deadline && *deadline < time;
  Fields fields(context.locale);
  fields.set("id", static_cast<std::size_t>(assignment.id()))
      .set("title", rules.title)
      .exact("opens", has_opened ? "" : time_element(rules.opens))
      .exact("deadline", time_element(deadline))
      .set("left", has_opened && deadline && !is_past ? to_iso(*deadline, "") : "")
      .flag("extended", deadline > rules.deadline)
      .set("starts", has_opened ? "" : to_iso(rules.opens.value_or(time), ""))
      .flag("upcoming", !has_opened)
      .flag("overdue", is_past && assignment.takes_work(*context.user, time))
      .flag("closed", is_past && !assignment.takes_work(*context.user, time))
      .flag("contest", rules.board == Board::icpc)
      .flag("visible", has_opened || context.user->teaches())
      .flag("board", shows_board(context, assignment));
  return fields;
}

Fields heading_fields(RequestContext& context, const CourseAssignment& assignment) {
  Fields fields = assignment_fields(context, assignment);
  fields.set("target", context.parameters[0]).flag("exists", assignment.id() != 0);
  return fields;
}

std::vector<Message> rules_in_words(const Assignment& rules, const Task* task) {
  const std::map<AttemptRule, Message> counts{
      {AttemptRule::last, tr("Your last submission counts.")},
      {AttemptRule::best, tr("Your best submission counts.")},
      {AttemptRule::best_subtasks,
       tr("Each subtask or unit test counts with its best score among your submissions.")},
      {AttemptRule::first, tr("Your first submission counts.")},
      {AttemptRule::last_on_time, tr("Your last submission on time counts.")}};
  std::vector<Message> words{counts.at(rules.attempt)};
  if (rules.deadline) words.push_back(late_rule_in_words(rules.late));
  if (rules.max_attempts) {
    words.push_back(tr("Each problem allows {}; a compile error is not one.",
                       counted(*rules.max_attempts, "attempt")));
  }
  if (rules.teams == true)
    words.push_back(tr("A submission counts for your whole team, and so does an attempt."));
  if (task == nullptr) return words;
  if (task->whitespace_share > 0) {
    words.push_back(tr("Output that is wrong only in its whitespace earns {}% of the credit.",
                       to_string(Points{task->whitespace_share})));
  }
  Strings forbidden = task->forbidden.headers;
  forbidden.insert(forbidden.end(), task->forbidden.calls.begin(), task->forbidden.calls.end());
  if (!forbidden.empty()) words.push_back(tr("Not allowed: {}.", join(forbidden, ", ")));
  return words;
}

}  // namespace grader::server
