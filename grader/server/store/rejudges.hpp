#pragma once

// A rejudge's verdicts are only a preview until it is applied.

#include "server/store/submissions.hpp"

namespace grader::server {

enum class RejudgeState { open, applied, discarded };

inline NameTable<RejudgeState> name_table(RejudgeState) {
  using enum RejudgeState;
  return {{open, "open"}, {applied, "applied"}, {discarded, "discarded"}};
}

struct Rejudge {
  Id id = 0;
  std::string scope;
  RejudgeState state = RejudgeState::open;
  Moment created{};
  std::int64_t waiting = 0;
  std::int64_t judged = 0;

  void read(Row& row) { row.read(id, scope, state, created, waiting, judged); }
};

/// A submission whose verdict, score or count of passed tests would differ.
struct VerdictChange {
  Id submission = 0;
  std::string login;
  std::string name;
  std::string problem;
  Id user = 0;
  std::optional<Id> assignment;
  Judging before;
  Judging after;

  void read(Row& row) {
    row.read(submission, login, name, problem, user, assignment, before, after);
  }
};

/// What some of a rejudge's verdicts rest on.
struct RejudgeBasis {
  std::string problem;
  std::optional<Id> assignment;
  std::string version;
  std::string rules;
  bool is_outdone = false;  ///< another verdict has become current since

  void read(Row& row) { row.read(problem, assignment, version, rules, is_outdone); }
};

/// Of those that have a verdict. `scope` describes them. Throws InputError if there are none.
Id start_rejudge(Sql& sql, const SubmissionFilter& filter, const std::string& scope);

/// The latest ones first.
std::vector<Rejudge> recent_rejudges(Sql& sql);
std::optional<Rejudge> find_rejudge(Sql& sql, Id id);

std::int64_t count_changes(Sql& sql, Id rejudge);
std::vector<VerdictChange> changes_of(Sql& sql, Id rejudge, std::int64_t offset, std::int64_t most);

std::vector<RejudgeBasis> bases_of(Sql& sql, Id rejudge);

/// As they would be once it is applied.
std::vector<SubmissionSummary> submissions_after(Sql& sql, Id rejudge,
                                                 const SubmissionFilter& filter);

// These two throw InputError unless it is open.

/// Makes its verdicts current, except where a later one is, or a JE would replace a real verdict.
/// It must have ended.
void apply_rejudge(Sql& sql, Id id);
void discard_rejudge(Sql& sql, Id id);

}  // namespace grader::server
