#include "server/store/scores.hpp"

namespace grader::server {
namespace {

constexpr const char* score_columns =
    "line_item_id, s.user_id, hundredths, maximum, is_held, marked_at, is_sent, tries, fault";

/// Moodle compares whole seconds, and refuses a score that is no later than the last. `$1` is now.
constexpr const char* as_new_mark =
    "marked_at = CASE WHEN marked_at < $1 THEN $1 ELSE marked_at + 1 END, is_sent = 0, tries = 0, "
    "due_at = 0, fault = ''";

}  // namespace

std::map<Id, Score> scores_in(Sql& sql, Id line_item) {
  std::map<Id, Score> scores;
  for (Score& score :
       sql.all<Score>(fmt::format("SELECT {} FROM scores s WHERE line_item_id = $1", score_columns),
                      {line_item}))
    scores[score.user] = std::move(score);
  return scores;
}

void set_score(Sql& sql, Id line_item, Id user, const CellValue& value) {
  const std::string cell = " WHERE line_item_id = $2 AND user_id = $3";
  sql.run("UPDATE scores SET is_held = $1" + cell, {value.is_held, line_item, user});
  if (value.is_held) return;
  const Values values{now(), line_item, user, value.hundredths, value.maximum};
  sql.run(fmt::format("UPDATE scores SET hundredths = $4, maximum = $5, {}{} AND (maximum <> $5 OR "
                      "COALESCE(hundredths, -1) <> COALESCE(CAST($4 AS BIGINT), -1))",
                      as_new_mark, cell),
          values);
  sql.run(
      "INSERT INTO scores (marked_at, line_item_id, user_id, hundredths, maximum) "
      "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
      values);
}

std::vector<ScoreDelivery> due_deliveries(Sql& sql, std::int64_t most) {
  return sql.all<ScoreDelivery>(
      fmt::format("SELECT {}, p.id, l.url, m.subject FROM scores s "
                  "JOIN line_items l ON l.id = line_item_id "
                  "JOIN course_members m ON m.course_id = l.course_id AND m.user_id = s.user_id "
                  "JOIN platform_courses c ON c.id = l.course_id "
                  "JOIN providers p ON p.id = c.provider_id "
                  "WHERE is_sent = 0 AND due_at <= $1 AND is_held = 0 AND sending_until <= $1 "
                  "AND paused_until <= $1 AND is_learner = 1 ORDER BY due_at, marked_at LIMIT $2",
                  score_columns),
      {now(), most});
}

bool begin_delivery(Sql& sql, const ScoreDelivery& delivery, Moment until) {
  const Score& score = delivery.score;
  return sql.run(
             "UPDATE scores SET sending_until = $5 WHERE line_item_id = $1 AND user_id = $2 "
             "AND marked_at = $3 AND is_sent = 0 AND is_held = 0 AND due_at <= $4 AND "
             "sending_until <= $4 AND (SELECT paused_until FROM providers WHERE id = $6) <= $4",
             {score.line_item, score.user, score.marked, now(), until, delivery.provider}) == 1;
}

void end_delivery(Sql& sql, const Score& score, const std::string& fault, Moment next_try) {
  sql.run("UPDATE scores SET sending_until = 0 WHERE line_item_id = $1 AND user_id = $2",
          {score.line_item, score.user});
  sql.run(
      "UPDATE scores SET is_sent = $4, fault = $5, due_at = $6, tries = tries + 1 "
      "WHERE line_item_id = $1 AND user_id = $2 AND marked_at = $3",
      {score.line_item, score.user, score.marked, fault.empty(), fault, next_try});
}

void pause_provider(Sql& sql, Id provider, Moment until) {
  sql.run("UPDATE providers SET paused_until = $2 WHERE id = $1 AND paused_until < $2",
          {provider, until});
}

std::int64_t count_failed_scores(Sql& sql, Id course) {
  return sql.number(
      "SELECT COUNT(*) FROM scores s JOIN line_items l ON l.id = line_item_id "
      "JOIN course_members m ON m.course_id = l.course_id AND m.user_id = s.user_id "
      "WHERE l.course_id = $1 AND is_sent = 0 AND is_held = 0 AND fault <> '' AND is_learner = 1",
      {course});
}

void send_scores_again(Sql& sql, Id course) {
  sql.run(fmt::format("UPDATE scores SET {} WHERE is_sent = 0 AND line_item_id IN "
                      "(SELECT id FROM line_items WHERE course_id = $2)",
                      as_new_mark),
          {now(), course});
}

}  // namespace grader::server
