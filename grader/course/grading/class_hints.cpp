#include "course/grading/class_hints.hpp"

#include <mutex>

#include "course/grading/admission.hpp"
#include "course/grading/task_hints.hpp"
#include "judging/explain/explain.hpp"
#include "support/base/deadline.hpp"

namespace grader {
namespace {

bool awaits_hints(const Mark& mark, HintLevel level) {
  return mark.answer != nullptr && mark.summary && mark.summary->verdict != Verdict::je &&
         !mark.summary->failed.empty() && mark.summary->hints < level;
}

}  // namespace

ClassHints::ClassHints(ClassReport& report, const Download& download, const ClassFolder& folder,
                       const BatchOptions& options)
    : report_(report), download_(download), folder_(folder), options_(options) {
  // A key is a hash, so if time runs out, no problem and no end of the roster is the one left out.
  std::map<std::string, Search> by_key;
  for (Grade& grade : report.grades) {
    for (std::size_t i = 0; i < grade.marks.size(); ++i) {
      const Task& task = report.assignment.tasks[i];
      Mark& mark = grade.marks[i];
      if (!awaits_hints(mark, level_wanted(task))) continue;
      const Search fresh{&task, &options.workshop_of(task), level_wanted(task), {}};
      by_key.try_emplace(mark.summary->key, fresh).first->second.marks.push_back(&mark);
    }
  }
  for (auto& [key, search] : by_key) searches_.push_back(std::move(search));
}

HintLevel ClassHints::level_wanted(const Task& task) const {
  if (!report_.is_for_instructor()) return task.hints;
  return options_.explain || task.hints != HintLevel::none ? HintLevel::fix : HintLevel::none;
}

/// A kept result lacks the program's whole output, which an explanation starts from.
std::optional<Explanation> ClassHints::explanation_of(const Search& search,
                                                      const Submission& submission,
                                                      const Result& kept, int jobs,
                                                      const std::stop_token& stop) const {
  const Task& task = *search.task;
  if (kept.explanation || options_.explain || task.problem.reveal == Reveal::verdict ||
      task.problem.framework() != nullptr)
    return kept.explanation;
  TestSet tests(task.problem, *search.workshop);
  const Result again = judge_task(task, tests, submission,
                                  {.strict = options_.strict, .jobs = jobs, .progress = {}}, stop);
  if (again.failed_test != kept.failed_test || again.verdict != kept.verdict) return std::nullopt;
  const Duration budget =
      options_.explain_time.value_or(search.workshop->config().explanation_time);
  return explain(task.problem, submission, again, {budget, jobs}, *search.workshop, stop);
}

void ClassHints::carry_out(const Search& search, int jobs, const std::stop_token& stop) const {
  const Summary summary = *search.marks.front()->summary;
  const Config& config = search.workshop->config();
  const Submission submission =
      submission_for(*search.marks.front()->answer, download_, *search.task, config);
  std::optional<Result> result = folder_.find(summary.key);
  if (!result) return;  // the reports say that it has gone
  result->explanation = explanation_of(search, submission, *result, jobs, stop);
  const Duration budget =
      std::min(config.hints_time, options_.explain_time.value_or(config.hints_time));
  result->diagnosis = diagnose_task(*search.task, submission, *result, {search.level, budget, jobs},
                                    *search.workshop, stop);
  if (stop.stop_requested()) throw Cancelled();
  folder_.keep(summary.key, *result);
  for (Mark* mark : search.marks)
    mark->summary = summary_of(summary.key, *result, search.task->problem);
}

void ClassHints::seek(Duration total) {
  const Work& work = options_.work;
  const Clock::time_point end = Clock::now() + total;
  const int jobs = std::max(1, work.jobs / std::max(1, static_cast<int>(searches_.size())));
  std::mutex mutex;
  std::size_t begun = 0;
  work.for_each(searches_.size(), [&](std::size_t i, const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    if (begun > 0 && Clock::now() > end) return;
    work.progress(
        tr("the marks are written; looking for hints, {} of {}", ++begun, searches_.size()));
    lock.unlock();
    carry_out(searches_[i], jobs, stop);
  });
  if (begun == searches_.size()) return;
  report_.notes.push_back(
      tr("The time for hints ran out with {} left. Grade again to go on, or raise --hints-total.",
         counted(searches_.size() - begun, "program")));
}

}  // namespace grader
