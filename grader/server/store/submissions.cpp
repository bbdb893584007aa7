#include "server/store/submissions.hpp"

#include <set>

#include "server/store/teams.hpp"
#include "server/store/users.hpp"

namespace grader::server {
namespace {

std::vector<SubmissionSummary> submissions_in(Sql& sql, const SubmissionFilter& filter) {
  Values values;
  const std::string condition = filter.condition(values);
  return sql.all<SubmissionSummary>(
      fmt::format("SELECT {}, {} FROM submissions s "
                  "LEFT JOIN judgings j ON j.id = s.judging_id WHERE {} ORDER BY s.id",
                  SubmissionSummary::columns, Judging::columns, condition),
      values);
}

void touch_those_behind(Sql& sql, Id submission, Id sender) {
  const std::vector<Id> members = members_behind(sql, submission);
  std::set<Id> in_order(members.begin(), members.end());
  in_order.insert(sender);
  for (const Id user : in_order) touch_user(sql, user);
}

}  // namespace

std::string SubmissionFilter::condition(Values& values) const {
  std::string text = "1 = 1";
  const auto add = [&](const char* comparison, const auto& value) {
    if (!value) return;
    values.emplace_back(*value);
    text += fmt::format(" AND {} ${}", comparison, values.size());
  };
  add("s.id =", id);
  add("s.user_id =", user);
  // Adding nothing keeps a column's index out of use: a user's own is always the narrowest.
  const bool is_narrow = user || team || member;
  add(is_narrow ? "s.problem || '' =" : "s.problem =", problem);
  add(is_narrow ? "s.assignment_id + 0 =" : "s.assignment_id =", assignment);
  add(is_narrow ? "s.verdict || '' =" : "s.verdict =", verdict);
  add("s.id <", before);
  // `?` stands for the value.
  const auto add_query = [&](const std::string& query, const std::optional<Id>& value) {
    values.emplace_back(value);
    text += " AND " + replace_all(query, "?", fmt::format("${}", values.size()));
  };
  if (team) add_query("s.id IN (" + team_work_query("?") + ")", team);
  if (member) {
    const char* teams = "SELECT team_id FROM members WHERE user_id = ? AND in_force = 1";
    add_query("s.id IN (SELECT id FROM submissions WHERE user_id = ? UNION " +
                  team_work_query(teams) + ")",
              member);
  }
  if (assistant) {
    add_query("EXISTS (SELECT 1 FROM users WHERE id = s.user_id AND (role = 'student' OR id = ?))",
              assistant);
  }
  return text;
}

Id add_submission(Sql& sql, const SubmissionRecord& submission, const std::string& packed_source) {
  const Id id = sql.number(
      "INSERT INTO submissions (user_id, problem, assignment_id, filename, language, created_at) "
      "VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
      {submission.user, submission.problem, submission.assignment, submission.filename,
       submission.language, submission.submitted});
  sql.run("INSERT INTO sources VALUES ($1, $2)", {id, packed_source});
  enqueue(sql, JobKind::judge, submission.user, id);
  give_to_team(sql, id);
  touch_those_behind(sql, id, submission.user);
  return id;
}

std::vector<SubmissionRecord> list_submissions(Sql& sql, const SubmissionFilter& filter,
                                               std::int64_t most) {
  SubmissionFilter quickest = filter;
  if (filter.member && !is_in_a_team(sql, *filter.member))
    quickest.user = std::exchange(quickest.member, std::nullopt);
  Values values{most};
  const std::string condition = quickest.condition(values);
  return sql.all<SubmissionRecord>(
      fmt::format("SELECT s.user_id, u.login, u.name, s.filename, s.language, "
                  "CASE WHEN v.running = 0 THEN 'queued' "
                  "WHEN v.running = 1 OR e.prompt = 1 THEN 'running' ELSE 'done' END, "
                  "CASE WHEN e.id IS NULL THEN 0 ELSE 1 END, "
                  "CASE WHEN e.kind = 'diagnose' THEN 1 ELSE 0 END, {}, {} "
                  "FROM (SELECT * FROM submissions s WHERE {} ORDER BY s.id DESC LIMIT $1) s "
                  "JOIN users u ON u.id = s.user_id LEFT JOIN judgings j ON j.id = s.judging_id "
                  "LEFT JOIN jobs v ON v.subject = s.id AND v.kind = 'judge' "
                  "LEFT JOIN jobs e ON e.subject = s.id AND e.kind IN ('explain', 'diagnose') "
                  "ORDER BY s.id DESC",
                  SubmissionSummary::columns, Judging::columns, condition),
      values);
}

std::optional<SubmissionRecord> find_submission(Sql& sql, Id id) {
  std::vector<SubmissionRecord> found = list_submissions(sql, {.id = id}, 1);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::int64_t count_submissions(Sql& sql, const std::string& problem) {
  return sql.number("SELECT COUNT(*) FROM submissions WHERE problem = $1", {problem});
}

std::string packed_source_of(Sql& sql, Id submission) {
  return sql.one<std::string>("SELECT program FROM sources WHERE submission_id = $1", {submission})
      .value();
}

std::vector<SubmissionSummary> submissions_of(Sql& sql, Id user, std::optional<Id> assignment) {
  return submissions_in(sql, {.user = user, .assignment = assignment});
}

std::unordered_map<Id, std::vector<SubmissionSummary>> submissions_by_user(Sql& sql) {
  std::unordered_map<Id, std::vector<SubmissionSummary>> all;
  sql.scan(fmt::format("SELECT s.user_id, {}, {} FROM submissions s "
                       "LEFT JOIN judgings j ON j.id = s.judging_id",
                       SubmissionSummary::columns, Judging::columns),
           [&](Row& row) {
             Id user = 0;
             row.read(user);
             row.read(all[user].emplace_back());
           });
  for (auto& [user, own] : all) {
    std::ranges::sort(own, {}, &SubmissionSummary::id);
    own.shrink_to_fit();
  }
  return all;
}

std::vector<SubmissionSummary> submissions_of_team(Sql& sql, Id team) {
  std::vector<SubmissionSummary> submissions = submissions_in(sql, {.team = team});
  std::map<Id, Id> senders;
  sql.each(lone_work_query("o.id, o.user_id", "$1"), {team}, [&](Row& row) {
    Id submission = 0;
    row.read(submission);
    row.read(senders[submission]);
  });
  for (SubmissionSummary& submission : submissions) submission.lone_sender = senders[submission.id];
  return submissions;
}

void refresh_submissions(Sql& sql, Id user, std::vector<SubmissionSummary>& submissions) {
  std::vector<std::pair<std::size_t, Id>> changed;
  std::size_t count = 0;
  sql.each(
      "SELECT id, judging_id, assignment_id, created_at FROM submissions WHERE user_id = $1 ORDER "
      "BY id",
      {user}, [&](Row& row) {
        SubmissionSummary seen;
        row.read(seen.id, seen.judging.id, seen.assignment, seen.submitted);
        const auto state = [](const SubmissionSummary& one) {
          return std::tie(one.id, one.judging.id, one.assignment, one.submitted);
        };
        if (count >= submissions.size() || state(submissions[count]) != state(seen))
          changed.emplace_back(count, seen.id);
        ++count;
      });
  if (changed.size() > count / 4) {
    submissions = submissions_of(sql, user, std::nullopt);
    return;
  }
  submissions.resize(count);
  for (const auto& [place, id] : changed)
    submissions[place] = submissions_in(sql, {.id = id}).at(0);
}

bool commit_judging(Sql& sql, const Job& job, const Judging& judging, const StoredResult& result) {
  if (!finish_job(sql, job)) return false;
  const Id id = sql.number(
      "INSERT INTO judgings (submission_id, rejudge_id, previous_id, version, rules, feedback, "
      "verdict, score, max_score, passed, tests, time_ms, memory_kib, created_at, credit) "
      "VALUES ($1, $2, (SELECT judging_id FROM submissions WHERE id = $1), $3, $4, $5, $6, $7, $8, "
      "$9, $10, $11, $12, $13, $14) RETURNING id",
      {job.subject, job.rejudge, judging.version, judging.rules, judging.feedback, judging.verdict,
       judging.score, judging.max_score, judging.passed, judging.tests, judging.time_ms,
       judging.memory_kib, now(), judging.credit});
  sql.run("INSERT INTO results VALUES ($1, $2, $3)",
          {id, SqlBlob{result.result},
           result.output ? std::optional(SqlBlob{*result.output}) : std::nullopt});
  if (job.rejudge) return true;
  sql.run("UPDATE submissions SET judging_id = $2, verdict = $3 WHERE id = $1",
          {job.subject, id, judging.verdict});
  if (result.output) enqueue_explanation(sql, job);
  touch_those_behind(sql, job.subject, job.user);
  return true;
}

bool commit_explanation(Sql& sql, const Job& job, const std::string& result, bool ran_out) {
  if (!finish_job(sql, job)) return false;
  sql.run(fmt::format("UPDATE results SET result = COALESCE($2, result){} "
                      "WHERE judging_id = (SELECT judging_id FROM submissions WHERE id = $1)",
                      ran_out ? "" : ", output = NULL"),
          {job.subject, result.empty() ? std::nullopt : std::optional(SqlBlob{result})});
  return true;
}

StoredResult result_of(Sql& sql, Id judging) {
  return sql
      .one<StoredResult>("SELECT result, output FROM results WHERE judging_id = $1", {judging})
      .value();
}

std::vector<Judging> judgings_of(Sql& sql, Id submission) {
  return sql.all<Judging>(
      fmt::format(
          "SELECT {} FROM judgings j LEFT JOIN rejudges r ON r.id = j.rejudge_id "
          "JOIN submissions s ON s.id = j.submission_id WHERE s.id = $1 "
          "AND j.id <= s.judging_id AND (r.id IS NULL OR r.state = 'applied') ORDER BY j.id",
          Judging::columns),
      {submission});
}

}  // namespace grader::server
