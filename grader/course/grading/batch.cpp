#include "course/grading/batch.hpp"

#include <list>

#include "course/grading/admission.hpp"
#include "course/grading/earning.hpp"
#include "course/grading/head_start.hpp"
#include "course/grading/problem_key.hpp"
#include "course/grading/task_hints.hpp"
#include "judging/explain/explain.hpp"
#include "judging/explain/program_warnings.hpp"
#include "judging/judge/judge.hpp"
#include "problems/model/submitted.hpp"
#include "sandbox/shell_limits.hpp"
#include "support/base/deadline.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

constexpr Bytes room_for_tests = mebibytes(128);

/// Without its place, so that the same mistake reads the same for everyone.
std::string first_error_in(const Result& result) {
  for (const std::string_view line : split_lines(result.compile_output)) {
    const std::size_t at = lower_case(line).find("error");
    if (at != std::string::npos && contains(line.substr(at), ": "))
      return shorten(trim(line.substr(line.find(": ", at) + 2)), 120);
  }
  return result.notes.empty() ? "" : shorten(result.notes.front().en, 120);
}

std::string text_of(const Tally& tally) {
  return fmt::format("{} {} {}", static_cast<int>(tally.score), static_cast<int>(tally.passes),
                     tally.stops);
}

class Progress {
 public:
  Progress(const Work& work, std::size_t total) : work_(work), total_(total) {}

  void step(bool is_done) {
    const std::lock_guard lock(mutex_);
    done_ += is_done ? 1 : 0;
    Message text = tr("{} of {} judged", done_, total_);
    if (done_ >= 2 * static_cast<std::size_t>(work_.jobs) && done_ < total_) {
      const auto left = (Clock::now() - start_) * (total_ - done_) / done_;
      text = text + tr(", about {} left", period_text(std::chrono::ceil<Seconds>(left)));
    }
    work_.progress(text);
  }

 private:
  const Work& work_;
  std::size_t total_;
  std::size_t done_ = 0;
  Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
};

/// The answers to one problem.
class Round {
 public:
  Round(const Task& task, const Download& download, const ClassFolder& folder,
        const BatchOptions& options, Batch& batch)
      : task_(task),
        download_(download),
        folder_(folder),
        options_(options),
        batch_(batch),
        workshop_(options.workshop_of(task)),
        tests_(task.problem, workshop_),
        head_start_(workshop_) {}

  std::size_t pending() const { return pending_.size(); }

  void plan(const std::vector<const Answer*>& answers) {
    options_.work.progress(tr("making the tests of {}", task_.problem.id));
    const std::string problem_key = key_of_problem();
    batch_.unit_test_names[answers.front()->problem] = unit_test_names(tests_, options_.work.stop);
    options_.work.for_each(answers.size(), [&](std::size_t i, const std::stop_token& stop) {
      const Submission submission = read(*answers[i]);
      const std::string key = key_of(submission, problem_key, stop);
      const std::optional<Result> kept = options_.force ? std::nullopt : folder_.find(key);
      const bool lacks_explanation =
          kept && options_.explain && kept->failed_test && !kept->explanation &&
          task_.problem.reveal != Reveal::verdict && task_.problem.framework() == nullptr;
      const std::lock_guard lock(mutex_);
      if (kept && kept->verdict != Verdict::je && !lacks_explanation) {
        batch_.summaries[answers[i]] = summary_of(key, *kept, task_.problem);
        ++batch_.reused;
        return;
      }
      pending_[key].push_back(answers[i]);
      if (pending_[key].size() == 1) count_compile(submission, stop);
    });
    options_.work.progress(tr("precompiling"));
    head_start_.make(options_.work);
  }

  void run(Progress& progress) {
    tests_.keep_loaded(room_for_tests);
    std::vector<const std::string*> keys;
    for (const auto& [key, same] : pending_) keys.push_back(&key);
    const int jobs = std::max(1, options_.work.jobs / std::max(1, static_cast<int>(keys.size())));
    options_.work.for_each(keys.size(), [&](std::size_t i, const std::stop_token& stop) {
      const std::vector<const Answer*>& same = pending_.at(*keys[i]);
      const Result result = result_of(read(*same.front()), jobs, stop);
      folder_.keep(*keys[i], result);
      progress.step(true);
      const std::lock_guard lock(mutex_);
      for (const Answer* answer : same)
        batch_.summaries[answer] = summary_of(*keys[i], result, task_.problem);
      batch_.judged += same.size();
    });
  }

 private:
  bool runs_all() const { return options_.run_all || needs_every_test(task_); }

  Submission read(const Answer& answer) const {
    return submission_for(answer, download_, task_, workshop_.config());
  }

  std::string key_of_problem() {
    const Problem& problem = task_.problem;
    Hasher hasher;
    try {
      hash_provided_parts(hasher, problem);
      const TestSuite suite(tests_, options_.work);
      hasher.add(suite.digest()).add(OutputJudge(tests_).key(options_.work.stop));
      const auto faulty =
          std::find_if(suite.entries().begin(), suite.entries().end(),
                       [](const TestSuite::Entry& entry) { return entry.fault.has_value(); });
      if (faulty != suite.entries().end()) throw JudgeError(*faulty->fault);
    } catch (const Error& error) {
      workshop_.log().warn(verbatim(problem.id + ": ") + error.message());
      hasher.add(error.what());
    }
    for (const Test& test : problem.tests)
      hasher.add(fmt::format("{} {} {}", test.name, test.sample, test.subtask));
    for (const Subtask& subtask : problem.subtasks) {
      hasher.add(fmt::format("{} {} {} {} {}", subtask.name, subtask.points,
                             subtask.parent.value_or(SIZE_MAX), subtask.counts,
                             text_of(subtask.tally)));
      for (const std::size_t need : subtask.needs) hasher.add(std::to_string(need));
    }
    hasher.add(fmt::format("{} {}", problem.best_score, text_of(problem.tally)));
    if (task_.whitespace_share > 0) hasher.add("spacing");  // which older results do not tell
    const Limits& compiler = workshop_.config().compiler_limits;
    hasher.add(fmt::format("{} {} {} {} {}", compiler.time.count(), compiler.memory.count,
                           compiler.output.count, compiler.disk.count, compiler.processes));
    return hasher.add({options_.version, problem.id})
        .add(fmt::format("{} {} {} {}", static_cast<int>(problem.reveal), runs_all(),
                         options_.strict, problem.output_limit.has_value()))
        .digest();
  }

  std::string key_of(const Submission& submission, const std::string& problem_key,
                     const std::stop_token& stop) {
    Hasher hasher;
    hasher.add(problem_key)
        .add(submission.language->id)
        .add(submission.language_guessed ? "guessed" : "");
    for (const SourceFile& file : submission.files)
      hasher.add(file.name).add(file.saved.empty() ? file.text : file.text + file.saved);
    for (const auto& [name, bytes] : submission.data) hasher.add(name).add(bytes);
    if (const std::optional<Result> refusal = refusal_of(submission, task_))
      return hasher.add(refusal->notes.front().en).add(refusal->compile_output).digest();
    hasher.add(limits_key(tests_.submission_limits(*submission.language)));
    try {
      hasher.add(key_of_program(tests_, submission, stop));
    } catch (const Error&) {
      hasher.add("no toolchain");  // judging says so
    }
    return hasher.digest();
  }

  void count_compile(const Submission& submission, const std::stop_token& stop) {
    if (task_.problem.framework() != nullptr || objection_to(submission, task_.problem)) return;
    try {
      head_start_.count(workshop_.plan(with_included(submission, task_.problem),
                                       task_.problem.signature(), stop));
    } catch (const Error&) {
      return;  // judging says why
    }
  }

  Result result_of(const Submission& submission, int jobs, const std::stop_token& stop) {
    Result result =
        judge_task(task_, tests_, submission, {false, runs_all(), options_.strict, jobs, {}}, stop);
    if (options_.explain && result.verdict != Verdict::je) {
      const ExplainOptions how{options_.explain_time.value_or(workshop_.config().explanation_time),
                               jobs};
      result.explanation = explain(task_.problem, submission, result, how, workshop_, stop);
      add_program_warnings(result, task_.problem, submission, WarningSearch::sanitizers, workshop_,
                           stop);
    }
    return result;
  }

  const Task& task_;
  const Download& download_;
  const ClassFolder& folder_;
  const BatchOptions& options_;
  Batch& batch_;
  Workshop& workshop_;
  TestSet tests_;
  HeadStart head_start_;
  std::mutex mutex_;
  std::map<std::string, std::vector<const Answer*>> pending_;  ///< by key
};

}  // namespace

Summary summary_of(const std::string& key, const Result& result, const Problem& problem) {
  Summary summary{key, result.verdict, result.score().value_or(0), result.max_score(), 0, {}, {},
                  {}};
  summary.tests = static_cast<std::uint32_t>(result.tests.size());
  summary.hints = level_sought(result);
  summary.credit = credit_of(result, problem);
  for (std::uint32_t i = 0; const TestResult& test : result.tests) {
    if (test.verdict == Verdict::ac) ++summary.passed;
    if (test.verdict != Verdict::ac && test.verdict != Verdict::skipped)
      summary.failed.push_back(i);
    ++i;
  }
  if (result.verdict == Verdict::ac) return summary;
  if (result.verdict == Verdict::ce) summary.cause = first_error_in(result);
  if (result.verdict == Verdict::je && !result.notes.empty())
    summary.cause = shorten(result.notes.back().en, 300);
  if (result.explanation && result.explanation->crash)
    summary.cause = result.explanation->crash->kind;
  Hasher symptom;
  // A unit test has no output to compare, but all of them run.
  for (const std::uint32_t test : summary.failed) {
    if (result.has_unit_tests()) symptom.add(std::to_string(test));
  }
  summary.symptom = symptom.add(to_string(result.verdict))
                        .add(summary.failed.empty() ? "" : std::to_string(summary.failed.front()))
                        .add(result.wrong_output)
                        .add(summary.cause)
                        .digest()
                        .substr(0, 15);
  return summary;
}

Submission submission_for(const Answer& answer, const Download& download, const Task& task,
                          const Config& config) {
  const fs::path name =
      answer.is_by_names ? "main" + answer.language->extensions.front() : answer.files.front().name;
  const Language* allowed = language_for(name, task.languages, config);
  const Language& language = allowed != nullptr ? *allowed : *answer.language;
  Submission submission = submission_of(answer, download, language);
  submission.language_guessed = &language == config.language_of(name);
  return submission;
}

Batch judge_answers(const std::vector<const Answer*>& answers, const Assignment& assignment,
                    const Download& download, const ClassFolder& folder,
                    const BatchOptions& options) {
  Batch batch;
  std::list<Round> rounds;
  std::size_t pending = 0;
  for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
    std::vector<const Answer*> own = answers;
    std::erase_if(own, [&](const Answer* answer) { return answer->problem != task; });
    if (own.empty()) continue;
    rounds.emplace_back(assignment.tasks[task], download, folder, options, batch).plan(own);
    pending += rounds.back().pending();
  }
  Progress progress(options.work, pending);
  progress.step(false);
  for (; !rounds.empty(); rounds.pop_front()) rounds.front().run(progress);
  return batch;
}

}  // namespace grader
