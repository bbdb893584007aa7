#include "server/store/scores.hpp"

namespace grader::server {
namespace {

constexpr const char* score_columns =
    "line_item_id, subject, hundredths, maximum, is_held, marked_at, is_sent, tries, sent_by, "
    "fault";

/// Moodle compares whole seconds, and refuses a score that is no later than the last. `$1` is now.
constexpr const char* as_new_mark =
    "marked_at = CASE WHEN marked_at < $1 THEN $1 ELSE marked_at + 1 END, is_sent = 0, tries = 0, "
    "due_at = 0, fault = ''";

constexpr const char* is_owed = "is_sent = 0 AND (is_held = 0 OR hundredths IS NULL)";

}  // namespace

std::map<std::string, Score> scores_in(Sql& sql, Id line_item) {
  std::map<std::string, Score> scores;
  for (const Score& score :
       sql.all<Score>(fmt::format("SELECT {} FROM scores WHERE line_item_id = $1", score_columns),
                      {line_item}))
    scores[score.subject] = score;
  return scores;
}

void set_score(Sql& sql, Id line_item, const std::string& subject, const CellValue& value) {
  const std::string cell = " WHERE line_item_id = $2 AND subject = $3";
  sql.run("UPDATE scores SET is_held = $1" + cell, {value.is_held, line_item, subject});
  if (value.is_held) return;
  const Values values{now(), line_item, subject, value.hundredths, value.maximum};
  sql.run(fmt::format("UPDATE scores SET hundredths = $4, maximum = $5, {}{} AND (maximum <> $5 OR "
                      "COALESCE(hundredths, -1) <> COALESCE(CAST($4 AS BIGINT), -1))",
                      as_new_mark, cell),
          values);
  sql.run(
      "INSERT INTO scores (marked_at, line_item_id, subject, hundredths, maximum) "
      "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
      values);
}

void empty_scores(Sql& sql, const std::string& condition, Id id) {
  sql.run(fmt::format("UPDATE scores SET hundredths = NULL, maximum = 0, {} WHERE {}", as_new_mark,
                      condition),
          {now(), id});
}

std::vector<ScoreDelivery> due_deliveries(Sql& sql, std::int64_t most) {
  return sql.all<ScoreDelivery>(
      fmt::format("SELECT {}, p.id, l.url FROM scores JOIN line_items l ON l.id = line_item_id "
                  "JOIN platform_courses c ON c.id = l.course_id "
                  "JOIN providers p ON p.id = c.provider_id WHERE {} AND due_at <= $1 "
                  "AND sent_by <= $1 AND paused_until <= $1 ORDER BY due_at, marked_at LIMIT $2",
                  score_columns, is_owed),
      {now(), most});
}

bool begin_delivery(Sql& sql, const ScoreDelivery& delivery, Moment until) {
  const Score& score = delivery.score;
  return sql.run(
             fmt::format("UPDATE scores SET sent_by = $5 WHERE line_item_id = $1 AND subject = $2 "
                         "AND marked_at = $3 AND {} AND due_at <= $4 AND sent_by = $7 "
                         "AND (SELECT paused_until FROM providers WHERE id = $6) <= $4",
                         is_owed),
             {score.line_item, score.subject, score.marked, now(), until, delivery.provider,
              score.sent_by}) == 1;
}

void end_delivery(Sql& sql, const Score& score, const DeliveryOutcome& outcome) {
  sql.run("UPDATE scores SET sent_by = $3 WHERE line_item_id = $1 AND subject = $2",
          {score.line_item, score.subject, outcome.sent_by});
  sql.run(
      "UPDATE scores SET is_sent = $4, fault = $5, due_at = $6, marked_at = $7, tries = tries + 1 "
      "WHERE line_item_id = $1 AND subject = $2 AND marked_at = $3",
      {score.line_item, score.subject, score.marked, outcome.fault.empty(), outcome.fault,
       outcome.next_try, outcome.marked});
}

void pause_provider(Sql& sql, Id provider, Moment until) {
  sql.run("UPDATE providers SET paused_until = $2 WHERE id = $1 AND paused_until < $2",
          {provider, until});
}

std::int64_t count_failed_scores(Sql& sql, Id course) {
  return sql.number(fmt::format("SELECT COUNT(*) FROM scores JOIN line_items ON id = line_item_id "
                                "WHERE course_id = $1 AND {} AND fault <> ''",
                                is_owed),
                    {course});
}

void send_scores_again(Sql& sql, Id course) {
  sql.run(fmt::format("UPDATE scores SET {} WHERE is_sent = 0 AND line_item_id IN "
                      "(SELECT id FROM line_items WHERE course_id = $2)",
                      as_new_mark),
          {now(), course});
}

}  // namespace grader::server
