#include "server/dispatch/job_recorder.hpp"

#include "server/course/handout.hpp"
#include "server/store/executions.hpp"
#include "server/worker/outcome_checks.hpp"

namespace grader::server {
namespace {

Judging judging_of(const JobOutcome& outcome, const Result& result) {
  const auto passed =
      std::count_if(result.tests.begin(), result.tests.end(),
                    [](const TestResult& test) { return test.verdict == Verdict::ac; });
  return {.version = outcome.version,
          .rules = outcome.rules,
          .feedback = outcome.feedback,
          .verdict = result.verdict,
          .score = result.score().value_or(0),
          .max_score = result.max_score(),
          .passed = static_cast<std::uint32_t>(passed),
          .tests = static_cast<std::uint32_t>(result.tests.size()),
          .time_ms = result.time().count() / 1000,
          .memory_kib = result.memory().kib(),
          .credit = to_record(outcome.credit)};
}

bool shows_hints(Id id, Course& course) {
  const auto submission = course.database.read([&](Sql& sql) { return find_submission(sql, id); });
  if (!submission) return false;
  const auto content = course.content();
  const auto& loaded = content->find_problem(submission->problem)->loaded;
  return loaded && loaded->problem.framework() == nullptr &&
         content->hints_for(submission->problem, submission->assignment, now()) != HintLevel::none;
}

/// Only an instructor's run may reach the hidden unit tests.
JudgingRules rules_of_run(const PublishedProblem& published, const User& user,
                          const CourseContent& content) {
  if (!published.loaded || published.problem().framework() == nullptr) return {};
  if (user.teaches()) return {Reveal::everything};
  return {
      std::min(Reveal::counterexample, feedback_for(user, published.record.id, content, now()))};
}

}  // namespace

std::optional<Result> verdict_in(const JobOutcome& outcome, const Job& job) {
  return job.gives_verdict() ? std::optional(checked_result(outcome.result)) : std::nullopt;
}

std::optional<JobSpec> spec_for(const Job& job, Course& course, const CourseContent& content) {
  const auto query = [&](Sql& sql) -> std::optional<JobSpec> {
    if (job.kind == JobKind::execute) {
      const std::string record = waiting_execution(sql, job.subject);
      if (record.empty()) return std::nullopt;
      return JobSpec{.kind = job.kind, .execution = from_record<Execution>(record)};
    }
    if (job.kind == JobKind::run) {
      const std::optional<RunRecord> run = find_run(sql, job.subject);
      const PublishedProblem* published = run ? content.find_problem(run->problem) : nullptr;
      if (published == nullptr || !run->result.empty()) return std::nullopt;
      return JobSpec{.kind = job.kind,
                     .problem = run->problem,
                     .version = published->record.version,
                     .rules = rules_of_run(*published, find_user(sql, run->user).value(), content),
                     .source = from_record<SourceCode>(run->program),
                     .locale = run->locale,
                     .input = run->input,
                     .output = run->expected};
    }
    const SubmissionRecord submission = find_submission(sql, job.subject).value();
    JobSpec spec{.kind = job.kind,
                 .problem = submission.problem,
                 .version = content.find_problem(submission.problem)->record.version,
                 .rules = content.rules_for(submission.problem, submission.assignment, now()),
                 .source = from_record<SourceCode>(packed_source_of(sql, submission.id))};
    if (!adds_to_result(job.kind)) return spec;
    StoredResult stored = result_of(sql, submission.judging.id);
    spec.version = submission.judging.version;
    spec.rules.feedback = submission.judging.feedback;
    spec.result = std::move(stored.result);
    spec.output = std::move(stored.output);
    return spec;
  };
  // Only a result can change between two statements.
  return adds_to_result(job.kind) ? course.database.read(query) : course.database.look_up(query);
}

std::function<bool(Sql&)> JobRecorder::transaction_for(const Job& job, const JobOutcome& outcome,
                                                       const std::optional<Result>& result) {
  if (job.kind == JobKind::run) {
    check_run_json(outcome.result);
    return [job, &outcome](Sql& sql) { return commit_run(sql, job, outcome.result); };
  }
  if (job.kind == JobKind::execute) {
    check_execution_result(outcome.result);
    return [job, &outcome](Sql& sql) { return commit_execution(sql, job, outcome.result); };
  }
  if (adds_to_result(job.kind)) {
    const bool ran_out = !outcome.result.empty() && checked_result(outcome.result).lacks_cause();
    // A rejudge would otherwise bring a search for each of a term's wrong submissions.
    const bool goes_on =
        job.kind == JobKind::explain && !job.follows_rejudge() && shows_hints(job.subject, course_);
    return [job, &outcome, ran_out, goes_on](Sql& sql) {
      if (!commit_explanation(sql, job, outcome.result, ran_out)) return false;
      if (goes_on) enqueue_diagnosis(sql, job.subject);
      return true;
    };
  }
  const Judging judging = judging_of(outcome, result.value());
  // At that level no explanation comes between a verdict and its hints.
  const bool goes_on = job.kind == JobKind::judge && outcome.feedback == Reveal::verdict &&
                       judging.verdict != Verdict::ac && judging.verdict != Verdict::ce &&
                       shows_hints(job.subject, course_);
  return [job, &outcome, judging, goes_on](Sql& sql) {
    if (!commit_judging(sql, job, judging, {outcome.result, outcome.output})) return false;
    if (goes_on) enqueue_diagnosis(sql, job.subject);
    return true;
  };
}

void JobRecorder::count(const Job& job, const std::optional<Result>& result) {
  if (!result) return;
  ++judged_;
  if (result->verdict != Verdict::je) return;
  ++judge_errors_;
  course_.log.tell(tr("submission {} is a judge error: {}", job.subject,
                      result->notes.empty() ? Message{} : result->notes.back()));
}

void JobRecorder::announce(const Job& job) {
  if (job.kind == JobKind::run) {
    course_.events.run_finished(job.user, job.subject);
  } else if (job.kind == JobKind::execute) {
    course_.events.execution_changed();
  } else if (job.kind == JobKind::rejudge) {
    course_.events.class_changed();
  } else {
    course_.submission_changed(job.user, job.subject);
  }
}

}  // namespace grader::server
