#include "server/course/redaction.hpp"

#include <set>

#include "judging/judge/result_codec.hpp"
#include "judging/judge/reveal.hpp"
#include "server/course/handout.hpp"

namespace grader::server {
namespace {

/// A result may be of an earlier version of the problem, so only the name tells of a sample.
void number_hidden_tests(Result& result, const PublishedProblem* published) {
  std::set<std::string> samples;
  if (published != nullptr && published->loaded) {
    for (const Test& test : published->problem().tests) {
      if (test.sample) samples.insert(test.name);
    }
  }
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    std::string& name = result.tests[i].name;
    if (!samples.contains(name)) name = numbered_name(i);
  }
}

/// For a result that was judged at a level above `level`. The compiler may have quoted any test
/// that was shown then.
void conceal_unit_tests(Result& result, Reveal judged_at, Reveal level,
                        const PublishedProblem* published) {
  const bool shows_open =
      published != nullptr && published->loaded && shows_unit_tests(published->problem(), level);
  for (std::size_t i = 0; TestResult & test : result.tests) {
    test.is_hidden |= !shows_open;
    if (test.is_hidden) test.name = numbered_name(i);
    test.file.clear();
    test.line = 0;
    ++i;
  }
  if (shows_open && judged_at != Reveal::everything) return;
  result.compile_output.clear();
  result.notes.clear();
}

}  // namespace

void redact(Result& result, Reveal judged_at, Reveal level) {
  const bool is_error = result.verdict == Verdict::je;
  for (TestResult& test : result.tests) {
    if (is_error || test.verdict == Verdict::je || level < judged_at) test.message = {};
  }
  if (!is_error && (level >= judged_at || result.verdict == Verdict::ce)) return;
  result.failure.reset();
  result.explanation.reset();
  result.diagnosis.reset();
  result.warnings.clear();
  result.notes.clear();
  if (!is_error) return;
  result.notes.push_back(
      tr("The judge or the problem failed, not your program. It costs no points and no attempt, "
         "and the instructor can rejudge it."));
}

HintLevel student_hints(const SubmissionRecord& submission, const CourseContent& content) {
  const Moment time = now();
  const PublishedProblem* published = content.find_problem(submission.problem);
  if (published == nullptr || !content.is_released(*published, time)) return HintLevel::none;
  const Reveal level = content.rules_for(submission.problem, submission.assignment, time).feedback;
  if (level < submission.judging.feedback) return HintLevel::none;
  return content.hints_for(submission.problem, submission.assignment, time);
}

bool can_seek_hints(const SubmissionRecord& submission, const Result& result) {
  return !submission.explaining && !result.diagnosis && result.failed_test &&
         result.verdict != Verdict::je && !result.has_unit_tests();
}

std::optional<Result> result_for(Sql& sql, const SubmissionRecord& submission, const User& viewer,
                                 const CourseContent& content) {
  if (submission.judging.id == 0) return std::nullopt;
  std::optional<Result> result = decode_result(result_of(sql, submission.judging.id).result);
  if (!result) {
    throw JudgeError(tr("the result of submission {} is damaged; rejudge it", submission.id));
  }
  if (viewer.teaches()) return result;
  const PublishedProblem* published = content.find_problem(submission.problem);
  const bool is_visible = published != nullptr && content.is_released(*published, now());
  const Reveal level =
      is_visible ? content.rules_for(submission.problem, submission.assignment, now()).feedback
                 : Reveal::verdict;
  if (result->has_unit_tests() && level < submission.judging.feedback)
    conceal_unit_tests(*result, submission.judging.feedback, level, published);
  redact(*result, submission.judging.feedback, level);
  result->diagnosis = limited_to(student_hints(submission, content), std::move(result->diagnosis));
  if (level < Reveal::everything && !result->has_unit_tests())
    number_hidden_tests(*result, published);
  return result;
}

}  // namespace grader::server
