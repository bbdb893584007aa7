#pragma once

#include <unordered_map>

#include "judging/judge/verdict.hpp"
#include "server/store/jobs.hpp"
#include "server/store/problems.hpp"

namespace grader::server {

/// The names of those that a whole submission can have.
inline Strings submission_verdicts() {
  Strings names = names_of<Verdict>();
  std::erase(names, to_string(Verdict::skipped));
  return names;
}

/// One verdict that a submission has had.
struct Judging {
  Id id = 0;  ///< 0 if there is none
  std::string version;
  std::string rules;  ///< a digest of those that decide a result, after `+` if every test counts
  Reveal feedback = Reveal::verdict;
  Verdict verdict = Verdict::je;
  double score = 0;
  double max_score = 0;
  std::uint32_t passed = 0;
  std::uint32_t tests = 0;
  std::int64_t time_ms = 0;
  std::int64_t memory_kib = 0;
  std::string credit{};  ///< the record of a Credit; empty if an earlier release judged it

  static constexpr const char* columns =
      "j.id, j.version, j.rules, j.feedback, j.verdict, j.score, j.max_score, j.passed, j.tests, "
      "j.time_ms, j.memory_kib, j.credit";

  /// After an outer join, it must come last in its row.
  void read(Row& row) {
    row.read(id);
    if (id != 0)
      row.read(version, rules, feedback, verdict, score, max_score, passed, tests, time_ms,
               memory_kib, credit);
  }
};

enum class SubmissionStatus { queued, running, done };

inline NameTable<SubmissionStatus> name_table(SubmissionStatus) {
  using enum SubmissionStatus;
  return {{queued, "queued"}, {running, "running"}, {done, "done"}};
}

/// What marking needs of a submission.
struct SubmissionSummary {
  Id id = 0;
  std::string problem;
  std::optional<Id> assignment;
  Moment submitted{};
  bool was_free = false;  ///< it used up no attempt until a rejudge changed its verdict
  Judging judging{};
  Id lone_sender = 0;  ///< in a team's list, the member who handed it in while in no team

  /// Of `submissions s` and `judgings j`, without the latter's own.
  static constexpr const char* columns =
      "s.id, s.problem, s.assignment_id, s.created_at, CASE WHEN j.rejudge_id IS NOT NULL AND "
      "(SELECT verdict FROM judgings WHERE submission_id = s.id ORDER BY id LIMIT 1) IN "
      "('CE', 'JE') THEN 1 ELSE 0 END";

  bool is_waiting() const { return judging.id == 0; }
  bool has_verdict() const { return !is_waiting() && judging.verdict != Verdict::je; }

  /// Neither a compile error nor a judge error uses up an attempt.
  bool is_attempt() const {
    return is_waiting() || (has_verdict() && judging.verdict != Verdict::ce);
  }
  bool counts_to_limit() const { return is_attempt() && !was_free; }
  void read(Row& row) { row.read(id, problem, assignment, submitted, was_free, judging); }
};

/// All that is stored of a submission, but for its source and its whole result.
struct SubmissionRecord : SubmissionSummary {
  Id user = 0;
  std::string login;  ///< the user's, like `name`
  std::string name;
  std::string filename;
  std::string language;
  SubmissionStatus status = SubmissionStatus::queued;
  bool explaining = false;  ///< an explanation or a diagnosis is still to come
  bool hinting = false;     ///< only a diagnosis is

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a query calls it by the type
  void read(Row& row) {
    row.read(user, login, name, filename, language, status, explaining, hinting);
    SubmissionSummary::read(row);
  }
};

/// What is not set matches all.
struct SubmissionFilter {
  std::optional<Id> id{};
  std::optional<Id> user{};
  std::optional<std::string> problem{};
  std::optional<Id> assignment{};
  std::optional<Verdict> verdict{};
  std::optional<Id> before{};
  std::optional<Id> team{};
  std::optional<Id> member{};     ///< a user's own, and their teams'
  std::optional<Id> assistant{};  ///< a user's own, and every student's

  /// A condition on `submissions s`, whose values it appends.
  std::string condition(Values& values) const;
};

/// Stores it, and queues it for a verdict.
Id add_submission(Sql& sql, const SubmissionRecord& submission, const std::string& packed_source);

/// The newest first.
std::vector<SubmissionRecord> list_submissions(Sql& sql, const SubmissionFilter& filter,
                                               std::int64_t most);
std::optional<SubmissionRecord> find_submission(Sql& sql, Id id);
std::int64_t count_submissions(Sql& sql, const std::string& problem);
std::string packed_source_of(Sql& sql, Id submission);

/// The oldest first.
std::vector<SubmissionSummary> submissions_of(Sql& sql, Id user, std::optional<Id> assignment);

/// All that there are, each user's oldest first.
std::unordered_map<Id, std::vector<SubmissionSummary>> submissions_by_user(Sql& sql);
std::vector<SubmissionSummary> submissions_of_team(Sql& sql, Id team);

/// Brings a list of all of a user's up to date, reading whole only those that have changed.
void refresh_submissions(Sql& sql, Id user, std::vector<SubmissionSummary>& submissions);

struct StoredResult {
  std::string result;
  std::optional<std::string> output;  ///< on the test that failed, if that may still be explained

  void read(Row& row) { row.read(result, output); }
};

/// Finishes the job with this verdict, which becomes the current one unless a rejudge asked for it.
/// False, with nothing stored, if the attempt is not the latest.
bool commit_judging(Sql& sql, const Job& job, const Judging& judging, const StoredResult& result);

/// Likewise, with the result and its explanation or diagnosis, or with nothing. The job goes when
/// another verdict becomes current. An explanation that ran out of time can be sought again.
bool commit_explanation(Sql& sql, const Job& job, const std::string& result, bool ran_out);

StoredResult result_of(Sql& sql, Id judging);

/// Those that have been current, the oldest first.
std::vector<Judging> judgings_of(Sql& sql, Id submission);

}  // namespace grader::server
