#include "server/web/submitting.hpp"

#include "languages/arguments.hpp"
#include "server/course/handout.hpp"
#include "server/store/runs.hpp"
#include "support/base/encoding.hpp"

namespace grader::server {
namespace {

constexpr std::int64_t most_runs = 3;

const CourseAssignment* destination_of(RequestContext& context, const PublishedProblem& published,
                                       std::optional<Id> wanted) {
  const std::string& problem = published.record.id;
  const CourseAssignment* found =
      context.content().destination(problem, *context.user, context.request.arrived, wanted);
  if (!wanted || (found != nullptr && found->id() == wanted)) return found;
  if (context.assignment(std::to_string(*wanted)).task(problem) == nullptr || found == nullptr) {
    throw InputError(tr("that assignment does not have {}", problem));
  }
  throw InputError(
      tr("work on this problem now goes to '{}'; submit it there", found->rules->title));
}

SourceCode checked_source(const RequestContext& context, const PublishedProblem& published,
                          const CourseAssignment* assignment, const SubmitRequest& sent) {
  return source_from(
      sent.files, sent.language, *published.loaded,
      context.site.course.languages_of(*published.loaded),
      assignment != nullptr ? assignment->task(published.record.id)->languages : Strings{});
}

/// Once the assignment has closed, further ones are only practice: an extension must not count
/// them.
void limit_attempts(Sql& sql, const CourseAssignment& assignment, const User& user,
                    SubmissionRecord& submission) {
  const std::optional<int> most = assignment.rules->max_attempts;
  if (!most || user.teaches()) return;
  const std::optional<Team> team = team_of(sql, assignment.id(), user.id);
  const std::vector<SubmissionSummary> submissions =
      team ? submissions_of_team(sql, team->id)
           : submissions_of(sql, submission.user, submission.assignment);
  const auto used =
      std::count_if(submissions.begin(), submissions.end(), [&](const SubmissionSummary& earlier) {
        return earlier.problem == submission.problem && earlier.counts_to_limit();
      });
  if (used < *most) return;
  submission.assignment.reset();
  if (!assignment.takes_work(user, submission.submitted)) return;
  const Message attempts = counted(*most, "attempt");
  throw HttpError(403, team ? tr("your team has used its {} at this problem", attempts)
                            : tr("you have used your {} at this problem", attempts));
}

void check_test_run(RequestContext& context, const PublishedProblem& published,
                    const RunInput& given) {
  const std::string& id = published.record.id;
  if (!trim(given.input).empty() || given.expected)
    throw InputError(tr("{} is judged by unit tests, and has no input", id));
  const Reveal level = feedback_for(*context.user, id, context.content(), context.request.arrived);
  if (context.user->teaches() || shows_unit_tests(published.problem(), level)) return;
  throw HttpError(403, tr("the tests of this problem run only when you submit"));
}

std::string sample_name(const LoadedVersion& loaded, std::int64_t number) {
  if (number >= 1 && number <= std::ssize(loaded.samples))
    return loaded.samples[static_cast<std::size_t>(number - 1)].name;
  throw InputError(tr("there is no sample {}", number));
}

}  // namespace

void limit_rate(const RequestContext& context, Throttle& throttle) {
  const Seconds wait = throttle.take(std::to_string(context.user->id));
  if (wait == Seconds(0)) return;
  throw HttpError(429, tr("that is too many in a minute; try again in {}", period_text(wait)),
                  wait);
}

Id submit(RequestContext& context, const SubmitRequest& sent) {
  const User& user = *context.user;
  const PublishedProblem& published = context.problem(sent.problem);
  const CourseAssignment* assignment = destination_of(context, published, sent.assignment);
  const SourceCode code = checked_source(context, published, assignment, sent);
  SubmissionRecord submission;
  submission.user = user.id;
  submission.problem = published.record.id;
  if (assignment != nullptr) submission.assignment = assignment->id();
  submission.filename = files_of(code).front().name;
  submission.language = code.language;
  submission.submitted = context.request.arrived;
  const std::string packed = to_record(code);
  const int most_queued = context.site.options.limits.queued;
  const Id id = context.write(
      [&](Sql& sql) {
        lock_students(sql, user.id, submission.assignment);
        if (assignment != nullptr) limit_attempts(sql, *assignment, user, submission);
        if (count_jobs(sql, JobKind::judge, user.id) >= most_queued) {
          throw HttpError(
              429,
              tr("{} of your submissions are waiting already; try again when one has its verdict",
                 most_queued),
              Seconds(2));
        }
        limit_rate(context, context.site.submissions);
        return add_submission(sql, submission, packed);
      },
      Durability::full, Locking::rows);
  context.site.course.submission_changed(user.id, id);
  context.site.workers.wake();
  return id;
}

Id start_run(RequestContext& context, const SubmitRequest& sent, const RunInput& given) {
  const auto& [input, expected, sample] = given;
  const PublishedProblem& published = context.problem(sent.problem);
  const CourseAssignment* assignment = destination_of(context, published, sent.assignment);
  if (published.problem().framework() != nullptr) check_test_run(context, published, given);
  SourceCode code = checked_source(context, published, assignment, sent);
  if (sample) code.sample = sample_name(*published.loaded, *sample);
  // A checker may work the answer out, so asking it reveals as much as a counterexample does.
  const JudgingRules rules = context.content().rules_for(
      published.record.id, assignment != nullptr ? std::optional(assignment->id()) : std::nullopt,
      context.request.arrived);
  const bool may_compare =
      expected && (!published.problem().checker || rules.feedback >= Reveal::counterexample);
  if (std::max(std::ssize(input), std::ssize(expected.value_or(""))) > mebibytes(1).count) {
    throw TooLarge(tr("the input is too large: the limit is 1 MiB"));
  }
  const std::string text = decode_text(input, {}, tr("the input"));
  if (const auto& signature = published.problem().signature()) check_arguments(text, *signature);
  const bool is_ended = text.empty() || text.ends_with('\n');
  RunRecord run{.user = context.user->id,
                .problem = published.record.id,
                .locale = context.locale,
                .result = "",
                .language = code.language,
                .program = to_record(code),
                .input = text + (is_ended ? "" : "\n")};
  if (may_compare) run.expected = decode_text(*expected, {}, tr("the expected output"));
  const Id id = context.write(
      [&](Sql& sql) {
        lock_students(sql, run.user, std::nullopt);
        if (count_jobs(sql, JobKind::run, run.user) >= most_runs) {
          throw HttpError(429, tr("wait for your earlier runs to end"), Seconds(2));
        }
        limit_rate(context, context.site.submissions);
        return add_run(sql, run);
      },
      Durability::relaxed, Locking::rows);
  context.site.workers.wake();
  return id;
}

SubmissionFilter filter_in(RequestContext& context, const Form& form) {
  SubmissionFilter filter{.assignment = optional_number(form, "assignment"),
                          .before = optional_number(form, "before")};
  if (!form["problem"].empty()) filter.problem = form["problem"];
  if (!form["verdict"].empty()) {
    filter.verdict = named<Verdict>(form["verdict"]);
    if (!filter.verdict || filter.verdict == Verdict::skipped) {
      throw InputError(tr("'verdict' must be one of {}", join(submission_verdicts(), ", ")));
    }
  }
  if (context.user->role == Role::assistant) filter.assistant = context.user->id;
  if (!context.user->marks()) {
    filter.member = context.user->id;
  } else if (!trim(form["user"]).empty()) {
    const auto user = context.read([&](Sql& sql) { return find_login(sql, form["user"]); });
    if (!user) throw InputError(tr("there is no account '{}'", form["user"]));
    filter.user = user->id;
  }
  return filter;
}

}  // namespace grader::server
