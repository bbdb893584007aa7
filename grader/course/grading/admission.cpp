#include "course/grading/admission.hpp"

#include "judging/explain/program_warnings.hpp"
#include "judging/judge/reveal.hpp"
#include "languages/family.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/display.hpp"

namespace grader {

const Language* language_for(const fs::path& file, const Strings& allowed, const Config& config) {
  const Language* usual = config.language_of(file);
  if (usual == nullptr || is_one_of(usual->id, allowed)) return usual;
  for (const std::string& id : allowed) {
    const Language& other = config.language(id);
    if (&family_of(other) == &family_of(*usual) &&
        is_one_of(usual->extensions.front(), other.extensions))
      return &other;
  }
  return usual;
}

Result unjudged(const Submission& submission, const Task& task, Verdict verdict,
                const Message& why) {
  Result result;
  result.problem = task.problem.id;
  result.file = submission.files.front().name;
  result.language = submission.language->id;
  result.language_name = submission.language->name;
  result.verdict = verdict;
  result.notes = {why};
  for (const Test& test : task.problem.tests)
    result.tests.push_back(not_run(test, result.tests.size(), task.problem.reveal));
  for (const Subtask& subtask : task.problem.subtasks) {
    if (subtask.listed) result.subtasks.push_back({subtask.name, rounded_score(subtask.points)});
  }
  result.best_points = rounded_score(task.problem.best_score);
  return result;
}

std::optional<Result> refusal_of(const Submission& submission, const Task& task) {
  const Language& language = *submission.language;
  if (!task.languages.empty() && !is_one_of(language.id, task.languages)) {
    Strings names;
    for (const std::string& id : task.languages) names.push_back(task.config.language(id).name);
    return unjudged(
        submission, task, Verdict::ce,
        tr("This assignment does not take {}. It takes: {}.", language.name, join(names, ", ")));
  }
  if (task.problem.submit.empty() &&
      task.config.language_of(submission.files.front().name) == nullptr) {
    return unjudged(submission, task, Verdict::je,
                    tr("The configuration of this problem's set does not have {}.", language.name));
  }
  if (const auto objection = objection_to(submission, task.problem))
    return unjudged(submission, task, Verdict::ce, *objection);
  try {
    if (task.problem.is_function()) functions_of(language);
  } catch (const InputError& error) {
    return unjudged(submission, task, Verdict::ce, error.message());
  }
  const std::vector<Breach> breaches = breaches_of(task.forbidden, submission);
  if (breaches.empty()) return std::nullopt;
  const Breach& first = breaches.front();
  Result result = unjudged(submission, task, Verdict::ce,
                           tr("{}:{}: {}.", first.file, first.line, first.message));
  for (const Breach& breach : breaches) {
    result.compile_output +=
        printable(fmt::format("{}:{}: error: {}\n", breach.file, breach.line, breach.message.en));
  }
  return result;
}

Result judge_task(const Task& task, TestSet& tests, const Submission& submission,
                  const JudgeOptions& options, const std::stop_token& stop) {
  if (std::optional<Result> refusal = refusal_of(submission, task)) return std::move(*refusal);
  try {
    Submission checked = submission;
    // An import that the source does not show would slip past what is forbidden.
    checked.may_gain_imports = task.forbidden.headers.empty() && task.forbidden.calls.empty();
    Result result = judge(tests, checked, options, stop);
    const auto broken =
        std::find_if(result.tests.begin(), result.tests.end(),
                     [](const TestResult& test) { return test.verdict == Verdict::je; });
    // Where every test counts, so does a judge error after the first failure.
    if (broken != result.tests.end() && result.verdict != Verdict::je && options.run_all) {
      result.verdict = Verdict::je;
      result.notes.push_back(broken->message);
    }
    add_program_warnings(result, tests.problem(), checked, WarningSearch::compiler,
                         tests.workshop(), stop);
    return result;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    return unjudged(submission, task, Verdict::je, message_of(error));
  }
}

}  // namespace grader
