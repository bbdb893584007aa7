#include "course/grading/task_hints.hpp"

namespace grader {
namespace {

/// `edits` are in the order of their lines.
std::string with_edits(const SourceFile& file, const std::vector<LineChange>& edits) {
  const std::vector<std::string_view> lines = split_lines(file.text);
  std::string text;
  std::size_t next = 0;
  const auto copy_up_to = [&](std::size_t end) {
    for (; next < std::min(end, lines.size()); ++next) text.append(lines[next]).append("\n");
  };
  for (const LineChange& edit : edits) {
    if (edit.file != file.name) continue;
    copy_up_to(static_cast<std::size_t>(edit.line - 1));
    text += edit.after + "\n";
    next += split_lines(edit.before).size();
  }
  copy_up_to(lines.size());
  return text;
}

}  // namespace

HintLevel level_sought(const Result& result) {
  if (!result.diagnosis) return HintLevel::none;
  return result.diagnosis->fix || result.diagnosis->why_no_fix ? HintLevel::fix : HintLevel::line;
}

bool breaks_rules(const Fix& fix, Submission submission, const Forbidden& forbidden) {
  std::vector<LineChange> edits = fix.edits;
  std::ranges::stable_sort(edits, {}, &LineChange::line);
  for (SourceFile& file : submission.files) file.text = with_edits(file, edits);
  return !breaches_of(forbidden, submission).empty();
}

Diagnosis diagnose_task(const Task& task, const Submission& submission, const Result& result,
                        const DiagnoseOptions& options, Workshop& workshop,
                        const std::stop_token& stop) {
  Diagnosis diagnosis;
  if (may_diagnose(task.problem, result)) {
    DescribedProblem problem(task.problem, workshop);
    diagnosis = diagnose(problem, submission, result, options, stop).value_or(Diagnosis{});
  }
  if (diagnosis.fix && breaks_rules(*diagnosis.fix, submission, task.forbidden))
    diagnosis.fix.reset();
  if (options.level == HintLevel::fix && !diagnosis.fix && !diagnosis.why_no_fix)
    diagnosis.why_no_fix = tr("No fix was found.");
  return diagnosis;
}

}  // namespace grader
