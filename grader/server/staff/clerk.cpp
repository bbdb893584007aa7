#include "server/staff/clerk.hpp"

#include "judge/result_codec.hpp"
#include "server/worker/vetting.hpp"

namespace grader::server {
namespace {

Judging judging_of(const Findings& findings) {
  const Result result = vetted_result(findings.result);
  const auto passed =
      std::count_if(result.tests.begin(), result.tests.end(),
                    [](const TestResult& test) { return test.verdict == Verdict::ac; });
  return {0,
          findings.version,
          findings.rules,
          findings.feedback,
          result.verdict,
          result.score().value_or(0),
          result.max_score(),
          static_cast<std::uint32_t>(passed),
          static_cast<std::uint32_t>(result.tests.size()),
          result.time().count() / 1000,
          result.memory().kib()};
}

}  // namespace

std::optional<Brief> Clerk::brief_for(const Job& job) {
  const auto syllabus = course_.syllabus();
  return course_.database.read([&](Sql& sql) -> std::optional<Brief> {
    if (job.kind == JobKind::run) {
      const std::optional<OwnRun> run = find_run(sql, job.subject);
      const Offer* offer = run ? syllabus->offer(run->problem) : nullptr;
      if (offer == nullptr || !run->result.empty()) return std::nullopt;
      return Brief{
          job.kind,     run->problem, {offer->record.version, {}, unpack_solution(run->program)},
          run->locale,  run->input,   "",
          run->expected};
    }
    const Entry entry = find_submission(sql, job.subject).value();
    Brief brief{job.kind,
                entry.problem,
                {syllabus->offer(entry.problem)->record.version,
                 syllabus->terms_for(entry.problem, entry.assignment, now()),
                 unpack_solution(program_of(sql, entry.id))}};
    if (job.kind != JobKind::explain) return brief;
    StoredResult stored = result_of(sql, entry.judging.id);
    brief.order.version = entry.judging.version;
    brief.order.terms.feedback = entry.judging.feedback;
    brief.result = std::move(stored.result);
    brief.output = std::move(stored.output);
    return brief;
  });
}

std::function<bool(Sql&)> Clerk::filing(const Job& job, const Findings& findings) {
  if (job.kind == JobKind::run) {
    vet_run(findings.result);
    return [job, &findings](Sql& sql) { return commit_run(sql, job, findings.result); };
  }
  if (job.kind == JobKind::explain) {
    const bool ran_out = !findings.result.empty() && vetted_result(findings.result).lacks_cause();
    return [job, &findings, ran_out](Sql& sql) {
      return commit_explanation(sql, job, findings.result, ran_out);
    };
  }
  return [job, &findings, judging = judging_of(findings)](Sql& sql) {
    return commit_judging(sql, job, judging, {findings.result, findings.output});
  };
}

void Clerk::count(const Job& job, const Findings& findings) {
  if (!job.gives_verdict()) return;
  ++judged_;
  const Result result = decode_result(findings.result).value();
  if (result.verdict != Verdict::je) return;
  ++judge_errors_;
  course_.log.tell(tr("submission {} is a judge error: {}", "제출 {}에서 채점 오류: {}",
                      job.subject, result.notes.empty() ? Message{} : result.notes.back()));
}

void Clerk::announce(const Job& job) {
  if (job.kind == JobKind::run) {
    course_.news.of_run(job.user, job.subject);
  } else if (job.kind == JobKind::rejudge) {
    course_.news.of_class();
  } else {
    course_.news.of_submission(job.user, job.subject);
  }
}

}  // namespace grader::server
