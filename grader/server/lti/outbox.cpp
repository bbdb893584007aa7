#include "server/lti/outbox.hpp"

#include "server/store/settings.hpp"

namespace grader::server::lti {
namespace {

/// Longer than any call, so that a cell has only one mark on its way.
constexpr Seconds time_to_send(15);

/// How far a platform's clock may be ahead.
constexpr Seconds clock_margin(5);

Seconds backoff(int tries, Seconds longest) {
  return std::min(Seconds(std::int64_t{2} << std::min(tries, 20)), longest);
}

DeliveryOutcome outcome_of_fault(const Score& score, const ProviderFault& fault) {
  const std::string& words = fault.message().en;
  if (fault.reply_status() != 409)
    return {words, now(), score.marked, now() + backoff(score.tries, std::chrono::hours(1))};
  // The platform has a later mark. Moodle dates each by its arrival, so it may be an earlier try's.
  const Moment after_own = score.sent_by + clock_margin;
  if (score.marked < after_own) return {words, score.sent_by, after_own, after_own};
  // Someone has typed it there, and only the instructor overrules that.
  return {words, score.sent_by, score.marked, Moment::max()};
}

}  // namespace

CellValue cell_for(const StudentRow& row, const CourseAssignment& assignment) {
  const Assignment& rules = *assignment.rules;
  const std::int64_t maximum = rules.points().hundredths;
  const bool is_secret = !rules.rubric.empty() && !assignment.record.released;
  if (is_secret || maximum <= 0 || (row.standing > Standing::missing && !row.by_hand))
    return {std::nullopt, 0, true};
  if (row.standing == Standing::graded || row.by_hand)
    return {std::max<std::int64_t>(row.so_far.hundredths, 0), maximum};
  const bool is_overdue = assignment.deadline_of(row.student).value_or(Moment::max()) < now();
  return rules.missing_is_zero && is_overdue ? CellValue{0, maximum} : CellValue{};
}

void Outbox::fill(const LineItem& item, const ClassTable& table, const CourseAssignment& assignment,
                  std::int64_t revision) {
  const auto learners =
      course_.database.read([&](Sql& sql) { return learners_of(sql, item.course); });
  const auto scores = course_.database.read([&](Sql& sql) { return scores_in(sql, item.id); });
  std::vector<std::pair<const User*, CellValue>> changes;
  for (const auto& row : table.rows) {
    if (!learners.contains(row->student.id)) continue;
    const CellValue value = cell_for(*row, assignment);
    const auto kept = scores.find(learners.at(row->student.id));
    const bool is_new = kept == scores.end() ? value.hundredths.has_value()
                                             : (value.is_held ? !kept->second.value.is_held
                                                              : value != kept->second.value);
    if (is_new) changes.emplace_back(&row->student, value);
  }
  if (changes.empty()) return;
  // Another replica may have stored a newer mark. What is out of date is compared again anyway.
  course_.database.write([&](Sql& sql) {
    if (content_revision(sql) != revision || std::ranges::count(all_line_items(sql), item) == 0)
      return;
    for (const auto& [student, value] : changes) {
      const std::optional<User> latest = find_user(sql, student->id);
      if (latest && latest->revision == student->revision)
        set_score(sql, item.id, learners.at(student->id), value);
    }
  });
}

void Outbox::collect() {
  for (const LineItem& item : course_.database.look_up(all_line_items)) {
    const auto content = course_.content();
    const CourseAssignment* assignment = content->assignment(item.assignment);
    if (assignment == nullptr || !assignment->rules || !assignment->is_given_to(item.course))
      continue;
    const Basis basis{course_.marks.table_of(*assignment, *content), content->revision(),
                      std::chrono::floor<std::chrono::minutes>(now())};
    if (compared_[item.id] == basis) continue;
    fill(item, *basis.table, *assignment, basis.revision);
    compared_[item.id] = basis;
  }
}

bool Outbox::deliver(const ScoreDelivery& delivery, const std::stop_token& stop) {
  const Score& score = delivery.score;
  const auto write = [&](const auto& change) {
    return course_.database.write(change, Durability::relaxed, Locking::rows);
  };
  const auto platform =
      course_.database.look_up([&](Sql& sql) { return find_provider(sql, delivery.provider); });
  if (!platform) return false;
  const auto begin = [&] {
    return write([&](Sql& sql) { return begin_delivery(sql, delivery, now() + time_to_send); });
  };
  bool has_token = false;
  try {
    const std::string token = services_.access_token(*platform, score_scope, stop);
    has_token = true;
    if (!begin()) return true;
    services_.send_score(*platform, token, delivery, stop);
    write([&](Sql& sql) { end_delivery(sql, score, {"", now(), score.marked, now()}); });
    return true;
  } catch (const ProviderFault& fault) {
    if (stop.stop_requested() || (!has_token && !begin())) return false;
    const int status = fault.reply_status();
    const bool is_general = !has_token || status == 0 || status == 429 || status > 500;
    const Seconds asked = std::min<Seconds>(fault.retry_after() + Seconds(1), std::chrono::days(1));
    write([&](Sql& sql) {
      end_delivery(sql, score, outcome_of_fault(score, fault));
      if (is_general)
        pause_provider(sql, platform->id,
                       now() + std::max(asked, backoff(score.tries, Seconds(300))));
    });
    return !is_general;
  }
}

void Outbox::work(const std::stop_token& stop) {
  constexpr std::int64_t at_once = 20;
  while (!stop.stop_requested()) {
    try {
      collect();
      const auto due =
          course_.database.look_up([](Sql& sql) { return due_deliveries(sql, at_once); });
      // After a second, a mark may have changed or have come to be held.
      const Clock::time_point end = Clock::now() + Seconds(1);
      for (const ScoreDelivery& delivery : due) {
        if (!deliver(delivery, stop) || Clock::now() > end) break;
      }
      if (std::ssize(due) == at_once) continue;
    } catch (const std::exception& error) {
      course_.log.warn(message_of(error));
    }
    sleep_until(Clock::now() + Seconds(1), stop);
  }
}

}  // namespace grader::server::lti
