#include "server/worker/job_executor.hpp"

#include "course/grading/admission.hpp"
#include "course/grading/head_start.hpp"
#include "course/grading/task_hints.hpp"
#include "judging/explain/explain.hpp"
#include "judging/judge/output_judge.hpp"
#include "judging/judge/result_codec.hpp"
#include "reports/json.hpp"
#include "reports/json_parts.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {
namespace {

constexpr std::size_t most_sessions = 12;
constexpr Bytes room_for_tests = mebibytes(64);

/// An explanation looks at no output beyond 1 MiB, but must know that there was more.
constexpr std::int64_t longest_kept_output = mebibytes(1).count + 1;
constexpr std::size_t longest_shown_output = 64 << 10;

std::string session_key(const JobSpec& spec) {
  return fmt::format("{} {} {}", spec.version, to_string(spec.rules.feedback), spec.rules.digest());
}

Task task_under(const LoadedVersion& loaded, const JudgingRules& rules) {
  Task task{loaded.problem, std::nullopt, loaded.config, {}};
  task.problem.reveal = rules.feedback;
  task.languages = rules.languages;
  task.forbidden = rules.forbidden;
  return task;
}

/// Empty if the checker fails, as it may on an input and an answer that a user made up.
std::optional<bool> is_right(TestSet& tests, const TestData& data, const std::string& output,
                             const std::stop_token& stop) {
  // The arguments and files of a hidden test must not reach a checker that a user can question.
  const TestRules& usual = tests.rules_or_usual(nullptr);
  const auto differs = [&](const Test& test) {
    return test.rules().run_digest() != usual.run_digest();
  };
  if (data.rules == nullptr &&
      (!usual.files.empty() || std::ranges::any_of(tests.problem().tests, differs)))
    return std::nullopt;
  try {
    const CheckerResult ruling = OutputJudge(tests).check(data, Blob::of(output), stop);
    if (ruling.is_undecided) return std::nullopt;
    return !ruling.rejection;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void check_stop(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace

struct JobExecutor::Session {
  Session(const JobSpec& spec, JobExecutor& owner)
      : key(session_key(spec)),
        loaded(owner.versions_.open(spec.version)),
        task(task_under(*loaded, spec.rules)),
        workshop(task.config, owner.cache_, owner.sandbox_, owner.log_),
        tests(task.problem, workshop),
        head_start(workshop) {
    tests.keep_loaded(room_for_tests);
  }

  Submission submission_of(const SourceCode& source) const {
    const Language& language =
        language_under(task.languages, source.language, source.files.front().name, task.config);
    return {source.files, &language,
            source.language_guessed && &language == &task.config.language(source.language),
            source.data};
  }

  /// Precompiles the headers that enough submissions have begun with.
  void get_ahead_of(const Submission& submission, const std::stop_token& stop) {
    if (!task.problem.submit.empty()) return;  // those files are not a whole program
    try {
      head_start.count(workshop.plan(submission, task.problem.signature(), stop));
    } catch (const Error&) {
      return;  // judging says why
    }
    head_start.make({1, stop});
  }

  RunView run_on_input(const JobSpec& spec, const std::stop_token& stop) {
    const Submission submission = submission_of(spec.source);
    get_ahead_of(submission, stop);
    // A run takes the arguments and files of some test, which must not be a hidden one.
    const std::string& sample = spec.source.sample;
    Problem problem = task.problem;
    std::erase_if(problem.tests, [&](const Test& test) {
      return !test.sample || (!sample.empty() && test.name != sample);
    });
    const TestRules* rules =
        sample.empty() || problem.tests.empty() ? nullptr : &problem.tests.back().rules();
    if (rules != nullptr) problem.usual_rules = std::make_shared<const TestRules>(*rules);
    RunView view = run_on_own_input(
        problem, submission, false, [&] { return Blob::of(spec.input); }, workshop, stop);
    if (!spec.output || view.verdict != Verdict::ac || problem.is_interactive()) return view;
    view.is_right =
        is_right(tests, {Blob::of(spec.input), Blob::of(*spec.output), rules}, view.output, stop);
    return view;
  }

  /// The hidden tests run only where everything is revealed. `rows` gets their JSON.
  RunView run_unit_tests(const JobSpec& spec, Json& rows, const std::stop_token& stop) {
    JudgeOptions options;
    options.samples_only = task.problem.reveal != Reveal::everything;
    const Result result = grader::judge(tests, submission_of(spec.source), options, stop);
    if (result.verdict == Verdict::je) throw JudgeError(result.notes.back());
    if (result.verdict != Verdict::ce) rows = Json::parse(to_json(result, spec.locale)).at("tests");
    RunView view;
    view.language = result.language;
    view.sandbox = result.sandbox;
    view.cgroups = result.cgroups;
    view.verdict = result.verdict;
    view.usage.cpu = result.time();
    view.usage.peak = result.memory();
    view.compile_output = result.compile_output;
    view.notes = result.notes;
    return view;
  }

  std::string key;
  std::shared_ptr<const LoadedVersion> loaded;
  Task task;
  Workshop workshop;
  TestSet tests;
  HeadStart head_start;
};

std::shared_ptr<JobExecutor::Session> JobExecutor::session_for(const JobSpec& spec) {
  const std::string key = session_key(spec);
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(sessions_.begin(), sessions_.end(),
                                  [&](const auto& session) { return session->key == key; });
  if (found != sessions_.end()) {
    sessions_.splice(sessions_.begin(), sessions_, found);
  } else {
    sessions_.push_front(std::make_shared<Session>(spec, *this));
    if (sessions_.size() > most_sessions) sessions_.pop_back();
  }
  return sessions_.front();
}

/// A session remembers its failures, which may have passed since.
void JobExecutor::forget(const std::shared_ptr<Session>& session) {
  const std::lock_guard lock(mutex_);
  sessions_.remove(session);
}

Result JobExecutor::judge_once(const JobSpec& spec, const Progress& progress,
                               const std::stop_token& stop) {
  Result result;
  std::shared_ptr<Session> session;
  try {
    session = session_for(spec);
    const Submission submission = session->submission_of(spec.source);
    session->get_ahead_of(submission, stop);
    const auto tell = [&](const std::vector<TestResult>& tests) {
      Strings verdicts;
      for (const TestResult& test : tests) verdicts.push_back(to_string(test.verdict));
      progress(verdicts);
    };
    result = judge_task(session->task, session->tests, submission,
                        {.run_all = spec.rules.runs_all, .progress = tell}, stop);
  } catch (const std::exception& error) {
    pass_on_outage(error);
    result.file = spec.source.files.front().name;
    result.language = result.language_name = spec.source.language;
    result.notes = {message_of(error)};
  }
  check_stop(stop);
  if (result.verdict == Verdict::je) forget(session);
  return result;
}

JobOutcome JobExecutor::carry_out(const JobSpec& spec, const Progress& progress,
                                  const std::stop_token& stop) {
  if (spec.execution) return execute(spec, stop);
  if (spec.kind == JobKind::explain) return explain(spec, stop);
  if (spec.kind == JobKind::diagnose) return diagnose(spec, stop);
  return spec.kind == JobKind::run ? run(spec, stop) : judge(spec, progress, stop);
}

JobOutcome JobExecutor::judge(const JobSpec& spec, const Progress& progress,
                              const std::stop_token& stop) {
  JobOutcome outcome{
      .version = spec.version, .rules = spec.rules.digest(), .feedback = spec.rules.feedback};
  Result result = judge_once(spec, progress, stop);
  if (result.verdict == Verdict::je) {
    // If the process is being killed along with its helpers, it will not get past this.
    sleep_until(Clock::now() + Seconds(1), stop);
    JobSpec telling = spec;
    telling.rules.feedback = Reveal::everything;
    result = judge_once(telling, progress, stop);
    if (result.verdict == Verdict::je) {
      outcome.feedback = Reveal::everything;
    } else {
      result = judge_once(spec, progress, stop);
    }
  }
  if (result.verdict == Verdict::je && data_.lacks_room()) {
    throw StoreError(tr("the disk for the data or for temporary files is full"),
                     StoreError::Cause::full);
  }
  result.problem = spec.problem;
  result.wrong_output.clear();
  if (result.failed_test && result.verdict != Verdict::je && outcome.feedback != Reveal::verdict &&
      !result.has_unit_tests())
    outcome.output = result.failure ? result.failure->output.read(0, longest_kept_output) : "";
  if (result.verdict != Verdict::je)
    outcome.credit = credit_of(result, session_for(spec)->task.problem);
  outcome.result = encode_result(result);
  outcome.is_clean = result.verdict == Verdict::ac && !result.failed_test;
  return outcome;
}

JobOutcome JobExecutor::explain(const JobSpec& spec, const std::stop_token& stop) {
  std::optional<Result> result = decode_result(spec.result);
  if (!result) return {};
  try {
    const auto session = session_for(spec);
    if (result->failure) result->failure->output = Blob::of(spec.output.value_or(""));
    constexpr int more_time = 4;  // when it is sought again
    const Duration budget =
        session->task.config.explanation_time * (result->explanation ? more_time : 1);
    result->explanation =
        grader::explain(session->task.problem, session->submission_of(spec.source), *result,
                        {budget, 1}, session->workshop, stop);
    result->diagnosis.reset();  // its values are those of the earlier counterexample
  } catch (const std::exception& error) {
    pass_on_outage(error);
    log_.trace(error.what());
  }
  check_stop(stop);
  return {encode_result(*result)};
}

/// It always seeks a fix, which the instructor sees whatever the students do.
JobOutcome JobExecutor::diagnose(const JobSpec& spec, const std::stop_token& stop) {
  std::optional<Result> result = decode_result(spec.result);
  if (!result) return {};
  try {
    const auto session = session_for(spec);
    result->diagnosis =
        diagnose_task(session->task, session->submission_of(spec.source), *result,
                      {HintLevel::fix, session->task.config.hints_time}, session->workshop, stop);
  } catch (const std::exception& error) {
    pass_on_outage(error);
    log_.trace(error.what());
  }
  check_stop(stop);
  return {encode_result(*result)};
}

JobOutcome JobExecutor::execute(const JobSpec& spec, const std::stop_token& stop) {
  try {
    const ExecutionResult result = executions_.run(*spec.execution, stop);
    check_stop(stop);
    return {.result = to_record(result), .is_clean = result.outcome == Outcome::finished};
  } catch (const std::exception& error) {
    check_stop(stop);
    log_.tell(tr("a run failed: {}", message_of(error)));
    return failed_outcome(spec, tr("the judge failed; try again"));
  }
}

JobOutcome JobExecutor::run(const JobSpec& spec, const std::stop_token& stop) {
  RunView view;
  Json rows;
  std::shared_ptr<Session> session;
  try {
    session = session_for(spec);
    view = session->task.problem.framework() != nullptr ? session->run_unit_tests(spec, rows, stop)
                                                        : session->run_on_input(spec, stop);
  } catch (const std::exception& error) {
    pass_on_outage(error);
    view.verdict = Verdict::je;
    view.message = message_of(error);
  }
  check_stop(stop);
  if (view.verdict == Verdict::je) {
    forget(session);
    log_.tell(tr("a run failed: {}", view.message));
    view.message = tr("the judge failed; try again");
  }
  if (std::max(view.output.size(), view.printed.size()) > longest_shown_output) {
    view.notes.push_back(tr("Only the first 64 KiB of the output are shown."));
  }
  view.output = view.output.substr(0, longest_shown_output);
  view.printed = view.printed.substr(0, longest_shown_output);
  Json fields = Json::parse(to_json(view, spec.locale));
  if (!rows.is_null()) fields["tests"] = rows;
  return {.result = document(fields), .is_clean = view.verdict == Verdict::ac};
}

}  // namespace grader::server
