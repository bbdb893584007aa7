#include "server/web/progress.hpp"

namespace grader::server {

OwnProgress::OwnProgress(Call& call)
    : call_(call),
      tries_(call.read([&](Sql& sql) { return call.site.course.histories.of(sql, *call.user); })) {
  const Scheduled& everything = call.syllabus().everything();
  const Marked marked = marks_of(*call.user, *tries_, {}, everything, call.syllabus());
  for (std::size_t i = 0; const Task& task : everything.rules->tasks)
    best_[task.problem.id] = {marked.cells[i++], task.points};
}

Marked OwnProgress::in(const Scheduled& scheduled) const {
  const User& user = *call_.user;
  return marks_of(user, *tries_, call_.read([&](Sql& sql) {
    return adjustments_of(sql, scheduled.id(), user.id);
  }),
                  scheduled, call_.syllabus());
}

bool shows_board(const Call& call, const Scheduled& scheduled) {
  return scheduled.id() != 0 &&
         (call.user->teaches() ||
          (scheduled.rules->board != Board::none && scheduled.has_opened(call.request.arrived)));
}

Standings::Standings(Call& call, const Scheduled& scheduled)
    : is_icpc(scheduled.rules->board == Board::icpc),
      is_frozen(scheduled.rules->freeze.value_or(Moment::max()) <= call.request.arrived &&
                (!call.user->teaches() || call.query.has("public"))) {
  if (!shows_board(call, scheduled))
    throw Refusal(404, tr("this assignment has no scoreboard", "이 과제에는 순위표가 없습니다"));
  table = call.site.course.boards.table_of(scheduled, call.syllabus());
  placings = is_frozen ? table->frozen : table->placings;
}

}  // namespace grader::server
