#include "server/web/submitting.hpp"

#include "base/encoding.hpp"
#include "language/arguments.hpp"
#include "server/store/scratchpad.hpp"

namespace grader::server {
namespace {

constexpr std::int64_t most_runs = 3;

const Scheduled* destination_of(Call& call, const Offer& offer, std::optional<Id> wanted) {
  const std::string& problem = offer.record.id;
  const Scheduled* found =
      call.syllabus().destination(problem, *call.user, call.request.arrived, wanted);
  if (!wanted || (found != nullptr && found->id() == wanted)) return found;
  if (call.assignment(std::to_string(*wanted)).task(problem) == nullptr || found == nullptr) {
    throw InputError(
        tr("that assignment does not have {}", "그 과제에는 {} 문제가 없습니다", problem));
  }
  throw InputError(tr("work on this problem now goes to '{}'; submit it there",
                      "이 문제의 제출은 지금 '{}'에 반영됩니다. 그 과제에서 제출하세요",
                      found->rules->title));
}

Solution checked_solution(const Call& call, const Offer& offer, const Scheduled* scheduled,
                          const Sending& sending) {
  return solution_from(
      sending.files, sending.language, *offer.edition,
      call.site.course.languages_of(*offer.edition),
      scheduled != nullptr ? scheduled->task(offer.record.id)->languages : Strings{});
}

/// Once the assignment has closed, further ones are only practice: an extension must not count
/// them.
void limit_attempts(Sql& sql, const Scheduled& scheduled, const User& user, Entry& entry) {
  const std::optional<int> most = scheduled.rules->max_attempts;
  if (!most || user.teaches()) return;
  const std::vector<Try> tries = tries_of(sql, entry.user, entry.assignment);
  const auto used = std::count_if(tries.begin(), tries.end(), [&](const Try& earlier) {
    return earlier.problem == entry.problem && earlier.counts_to_limit();
  });
  if (used < *most) return;
  entry.assignment.reset();
  if (!scheduled.takes_work(user, entry.submitted)) return;
  throw Refusal(403, tr("you have used your {} at this problem",
                        "이 문제의 제출 기회 {}번을 모두 썼습니다", counted(*most, "attempt")));
}

}  // namespace

void keep_pace(const Call& call, Throttle& throttle) {
  const Seconds wait = throttle.take(std::to_string(call.user->id));
  if (wait == Seconds(0)) return;
  throw Refusal(429,
                tr("that is too many in a minute; try again in {}",
                   "1분 동안 너무 많이 보냈습니다. {} 뒤에 다시 시도하세요", period_text(wait)),
                wait);
}

Id submit(Call& call, const Sending& sending) {
  const User& user = *call.user;
  const Offer& offer = call.offer(sending.problem);
  const Scheduled* scheduled = destination_of(call, offer, sending.assignment);
  const Solution solution = checked_solution(call, offer, scheduled, sending);
  Entry entry{0,
              user.id,
              offer.record.id,
              scheduled != nullptr ? std::optional(scheduled->id()) : std::nullopt,
              solution.files.front().name,
              solution.language,
              call.request.arrived};
  const std::string packed = pack_solution(solution);
  const int most_queued = call.site.options.limits.queued;
  const Id id = call.write([&](Sql& sql) {
    if (scheduled != nullptr) limit_attempts(sql, *scheduled, user, entry);
    if (count_jobs(sql, JobKind::judge, user.id) >= most_queued) {
      throw Refusal(
          429,
          tr("{} of your submissions are waiting already; try again when one has its verdict",
             "이미 제출 {}개가 채점을 기다리고 있습니다. 하나가 끝난 뒤에 다시 제출하세요",
             most_queued),
          Seconds(2));
    }
    keep_pace(call, call.site.submissions);
    return add_submission(sql, entry, packed);
  });
  call.site.course.news.of_submission(user.id, id);
  call.site.workforce.wake();
  return id;
}

Id start_run(Call& call, const Sending& sending, const std::string& input,
             const std::optional<std::string>& expected) {
  const Offer& offer = call.offer(sending.problem);
  const Scheduled* scheduled = destination_of(call, offer, sending.assignment);
  const Solution solution = checked_solution(call, offer, scheduled, sending);
  // A checker may work the answer out, so asking it reveals as much as a counterexample does.
  const Terms terms = call.syllabus().terms_for(
      offer.record.id, scheduled != nullptr ? std::optional(scheduled->id()) : std::nullopt,
      call.request.arrived);
  const bool may_compare =
      expected && (!offer.problem().checker || terms.feedback >= Reveal::counterexample);
  if (std::max(std::ssize(input), std::ssize(expected.value_or(""))) > mebibytes(1).count) {
    throw TooLarge(
        tr("the input is too large: the limit is 1 MiB", "입력이 너무 큽니다. 한도는 1 MiB입니다"));
  }
  const std::string text = decode_text(input, {}, tr("the input", "입력"));
  if (const auto& signature = offer.problem().signature)
    encode_arguments(text, *signature, Family::python);
  const bool is_ended = text.empty() || text.ends_with('\n');
  const OwnRun run{call.user->id,
                   offer.record.id,
                   call.locale,
                   "",
                   solution.language,
                   pack_solution(solution),
                   text + (is_ended ? "" : "\n"),
                   may_compare ? std::optional(decode_text(*expected, {},
                                                           tr("the expected output", "기대 출력")))
                               : std::nullopt};
  const Id id = call.write(
      [&](Sql& sql) {
        if (count_jobs(sql, JobKind::run, run.user) >= most_runs) {
          throw Refusal(
              429, tr("wait for your earlier runs to end", "앞선 실행이 끝날 때까지 기다리세요"),
              Seconds(2));
        }
        keep_pace(call, call.site.submissions);
        return add_run(sql, run);
      },
      Durability::relaxed);
  call.site.workforce.wake();
  return id;
}

Selection selection_in(Call& call, const Form& form) {
  Selection selection{.assignment = optional_number(form, "assignment"),
                      .before = optional_number(form, "before")};
  if (!form["problem"].empty()) selection.problem = form["problem"];
  if (!form["verdict"].empty()) {
    selection.verdict = named<Verdict>(form["verdict"]);
    if (!selection.verdict) {
      throw InputError(tr("'verdict' must be one of {}", "'verdict'는 다음 중 하나여야 합니다: {}",
                          join(names_of<Verdict>(), ", ")));
    }
  }
  if (!call.user->teaches()) {
    selection.user = call.user->id;
  } else if (!trim(form["user"]).empty()) {
    const auto user = call.read([&](Sql& sql) { return find_login(sql, form["user"]); });
    if (!user)
      throw InputError(tr("there is no account '{}'", "'{}' 계정이 없습니다", form["user"]));
    selection.user = user->id;
  }
  return selection;
}

}  // namespace grader::server
