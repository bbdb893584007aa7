#include "server/store/rejudges.hpp"

#include "server/store/users.hpp"

namespace grader::server {
namespace {

constexpr const char* rejudges_with_counts =
    "SELECT id, scope, state, created_at, (SELECT COUNT(*) FROM jobs WHERE rejudge_id = r.id), "
    "(SELECT COUNT(*) FROM judgings WHERE rejudge_id = r.id) FROM rejudges r ";

/// A credit has a score only if some test is wrong just in its whitespace.
constexpr const char* differing =
    "FROM judgings j JOIN judgings p ON p.id = j.previous_id {} WHERE j.rejudge_id = $1 "
    "AND (j.verdict <> p.verdict OR j.score <> p.score OR j.max_score <> p.max_score "
    "OR (j.verdict <> 'AC' AND (j.passed <> p.passed OR j.tests <> p.tests "
    "OR (j.credit <> p.credit AND (j.credit LIKE '%score%' OR p.credit LIKE '%score%'))) "
    "AND (j.rules LIKE '+%' OR p.rules LIKE '+%')))";

void close_rejudge(Sql& sql, Id id, RejudgeState state) {
  if (sql.run("UPDATE rejudges SET state = $2 WHERE id = $1 AND state = 'open'", {id, state}) == 1)
    return;
  throw InputError(tr("this rejudge has already been applied or discarded"));
}

}  // namespace

Id start_rejudge(Sql& sql, const SubmissionFilter& filter, const std::string& scope) {
  const Id id = sql.number(
      "INSERT INTO rejudges (scope, state, created_at) VALUES ($1, 'open', $2) RETURNING id",
      {scope, now()});
  Values values{id};
  const std::string condition = filter.condition(values);
  // Rejudges take turns, so that a small one does not wait for a large one.
  const std::int64_t count = sql.run(
      "INSERT INTO jobs (kind, priority, turn, user_id, subject, rejudge_id) SELECT 'rejudge', 2, "
      "(SELECT COALESCE(MIN(turn), 0) FROM jobs WHERE priority = 2) + "
      "ROW_NUMBER() OVER (ORDER BY s.id), s.user_id, s.id, $1 FROM submissions s "
      "WHERE s.judging_id IS NOT NULL AND " +
          condition,
      values);
  if (count > 0) return id;
  throw InputError(tr("no submission with a verdict matches that"));
}

std::vector<Rejudge> recent_rejudges(Sql& sql) {
  return sql.all<Rejudge>(rejudges_with_counts + std::string("ORDER BY id DESC LIMIT 30"));
}

std::optional<Rejudge> find_rejudge(Sql& sql, Id id) {
  return sql.one<Rejudge>(rejudges_with_counts + std::string("WHERE id = $1"), {id});
}

std::int64_t count_changes(Sql& sql, Id rejudge) {
  return sql.number("SELECT COUNT(*) " + replace_all(differing, "{}", ""), {rejudge});
}

std::vector<VerdictChange> changes_of(Sql& sql, Id rejudge, std::int64_t offset,
                                      std::int64_t most) {
  const char* joins =
      "JOIN submissions s ON s.id = j.submission_id JOIN users u ON u.id = s.user_id";
  return sql.all<VerdictChange>(fmt::format("SELECT s.id, u.login, u.name, s.problem, s.user_id, "
                                            "s.assignment_id, {}, {} {} ORDER BY j.id "
                                            "LIMIT $3 OFFSET $2",
                                            replace_all(Judging::columns, "j.", "p."),
                                            Judging::columns, replace_all(differing, "{}", joins)),
                                {rejudge, offset, most});
}

std::vector<RejudgeBasis> bases_of(Sql& sql, Id rejudge) {
  return sql.all<RejudgeBasis>(
      "SELECT DISTINCT s.problem, s.assignment_id, j.version, j.rules, "
      "CASE WHEN j.previous_id = s.judging_id THEN 0 ELSE 1 END FROM judgings j "
      "JOIN submissions s ON s.id = j.submission_id WHERE j.rejudge_id = $1 AND j.verdict <> 'JE'",
      {rejudge});
}

std::vector<SubmissionSummary> submissions_after(Sql& sql, Id rejudge,
                                                 const SubmissionFilter& filter) {
  Values values{rejudge};
  const std::string condition = filter.condition(values);
  return sql.all<SubmissionSummary>(
      fmt::format("SELECT {}, {} FROM submissions s "
                  "LEFT JOIN judgings j ON j.id = COALESCE((SELECT MAX(id) FROM judgings WHERE "
                  "submission_id = s.id AND rejudge_id = $1 AND verdict <> 'JE'), s.judging_id) "
                  "WHERE {} ORDER BY s.id",
                  SubmissionSummary::columns, Judging::columns, condition),
      values);
}

void apply_rejudge(Sql& sql, Id id) {
  close_rejudge(sql, id, RejudgeState::applied);
  if (find_rejudge(sql, id).value().waiting > 0)
    throw InputError(tr("this rejudge has not ended yet"));
  sql.run(
      "UPDATE submissions SET judging_id = j.id, verdict = j.verdict FROM judgings j "
      "WHERE j.rejudge_id = $1 AND j.submission_id = submissions.id "
      "AND j.id > submissions.judging_id AND (j.verdict <> 'JE' OR submissions.verdict = 'JE')",
      {id});
  const std::string current =
      " FROM judgings j JOIN submissions s ON s.id = j.submission_id AND s.judging_id = j.id "
      "JOIN results ON results.judging_id = j.id WHERE j.rejudge_id = $1";
  for (const Id user :
       sql.all<Id>("SELECT user_id FROM members UNION SELECT s.user_id" + current, {id}))
    touch_user(sql, user);
  sql.run("DELETE FROM jobs WHERE kind IN ('explain', 'diagnose') AND subject IN (SELECT s.id" +
              current + ")",
          {id});
  // Behind the explanations that students are waiting for.
  sql.run(
      "INSERT INTO jobs (kind, priority, turn, user_id, subject) "
      "SELECT 'explain', 3, 0, s.user_id, s.id" +
          current + " AND output IS NOT NULL ORDER BY s.id DESC",
      {id});
}

void discard_rejudge(Sql& sql, Id id) {
  close_rejudge(sql, id, RejudgeState::discarded);
  sql.run("DELETE FROM jobs WHERE rejudge_id = $1", {id});
  sql.run("DELETE FROM judgings WHERE rejudge_id = $1", {id});
}

}  // namespace grader::server
