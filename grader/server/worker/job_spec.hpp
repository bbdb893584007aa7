#pragma once

#include "course/grading/credit.hpp"
#include "server/store/execution.hpp"
#include "server/store/runs.hpp"
#include "server/store/source_code.hpp"
#include "server/versions/judging_rules.hpp"

namespace grader::server {

/// All that it takes to carry out a job, with no database.
struct JobSpec {
  JobKind kind = JobKind::judge;
  std::string problem{};
  std::string version{};  ///< of the problem
  JudgingRules rules{};
  SourceCode source{};
  Locale locale = Locale::en;            ///< of a run
  std::string input{};                   ///< likewise
  std::string result{};                  ///< to explain or diagnose, encoded
  std::optional<std::string> output{};   ///< on the test that failed, or what a run should print
  std::optional<Execution> execution{};  ///< in place of all those
};

/// What carrying out a job gave.
struct JobOutcome {
  std::string result{};   ///< encoded or, of a run, JSON. An explanation may fail to give one
  bool is_clean = false;  ///< it passed, so no delay on the machine can have changed it

  // Of a verdict:
  std::string version{};
  std::string rules{};
  Reveal feedback = Reveal::verdict;
  std::optional<std::string> output{};  ///< which an explanation needs; empty if none is due
  Credit credit{};
};

/// The verdicts of the tests so far.
using Progress = std::function<void(const Strings&)>;

/// A judge error with that cause or, for an explanation or a diagnosis, nothing.
JobOutcome failed_outcome(const JobSpec& spec, const Message& why);

}  // namespace grader::server
