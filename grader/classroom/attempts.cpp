#include "classroom/attempts.hpp"

#include "base/names.hpp"
#include "base/process.hpp"

namespace grader {
namespace {

/// Of the last commit to any of its files, if they lie in a clone that is the student's alone.
std::optional<Moment> commit_time_of(const Answer& answer, const std::stop_token& stop) {
  fs::path folder = answer.files.front().item->on_disk;
  for (std::size_t up = 0; up < answer.own_folders && !folder.empty(); ++up) {
    folder = folder.parent_path();
    if (!is_folder(folder / ".git")) continue;
    // A repository's own settings could start programs, to check signatures or to fetch.
    Strings command{"/usr/bin/env",
                    "GIT_ALLOW_PROTOCOL=none",
                    "git",
                    "--no-pager",
                    "--literal-pathspecs",
                    "-C",
                    folder,
                    "--git-dir=.git",
                    "--work-tree=.",
                    "-c",
                    "core.fsmonitor=false",
                    "log",
                    "-1",
                    "--no-show-signature",
                    "--no-notes",
                    "--no-patch",
                    "--format=%ct",
                    "--"};
    for (const Answer::File& file : answer.files) command.push_back(file.item->on_disk);
    const std::string seconds(trim(capture_output(command, stop).value_or("")));
    if (is_digits(seconds) && seconds.size() <= 11) return Moment(Seconds(std::stoll(seconds)));
    break;
  }
  return std::nullopt;
}

std::optional<Moment> time_of(const Answer& answer, const Case& of, const Assignment& assignment,
                              const std::stop_token& stop) {
  std::optional<Moment> stated;
  for (const Override* one : of.overrides) {
    if (one->submitted && (one->task == answer.problem || (!one->task && !stated)))
      stated = one->submitted;
  }
  if (stated || !assignment.deadline) return stated;
  if (!answer.order.stamp.empty()) return parse_moment(answer.order.stamp, assignment.zone).moment;
  const Person* person = of.student->person;
  if (person != nullptr && person->submitted) return person->submitted;
  if (!assignment.uses_file_times) return commit_time_of(answer, stop);
  std::int64_t latest = 0;
  for (const Answer::File& file : answer.files) latest = std::max(latest, file.item->modified);
  return Moment(Seconds(latest));
}

Attempt timed(const Answer& answer, const Case& of, const Assignment& assignment,
              const std::stop_token& stop) {
  Attempt attempt{&answer, time_of(answer, of, assignment, stop), {}};
  const std::optional<Moment> deadline =
      of.extended_deadline ? of.extended_deadline : assignment.deadline;
  if (attempt.submitted && deadline) {
    const Seconds lateness = *attempt.submitted - *deadline;
    if (lateness > assignment.late.grace) attempt.lateness = lateness;
    attempt.share_lost = assignment.late.share_lost(lateness);
  } else if (answer.marked_late) {
    attempt.lateness = Seconds(0);
    if (!of.extended_deadline) attempt.share_lost = assignment.late.share_lost(Seconds(1));
  }
  return attempt;
}

}  // namespace

std::vector<Attempt> contenders_for(const Case& student, std::size_t task,
                                    const Assignment& assignment,
                                    std::vector<SetAside>& passed_over,
                                    const std::stop_token& stop) {
  std::vector<Attempt> attempts;
  for (const Answer& answer : student.student->answers) {
    if (answer.problem == task) attempts.push_back(timed(answer, student, assignment, stop));
  }
  // Drops each attempt that a rival beats, unless that would leave none.
  const auto drop = [&](const auto& beats, const Message& why) {
    const std::vector<Attempt> rivals = attempts;
    const auto is_beaten = [&](const Attempt& own) {
      return std::any_of(rivals.begin(), rivals.end(),
                         [&](const Attempt& rival) { return beats(rival, own); });
    };
    const auto beaten =
        std::stable_partition(attempts.begin(), attempts.end(), std::not_fn(is_beaten));
    if (beaten == attempts.begin()) return;
    std::for_each(beaten, attempts.end(), [&](const Attempt& attempt) {
      passed_over.push_back({attempt.answer->path(), why, student.student->id});
    });
    attempts.erase(beaten, attempts.end());
  };
  const auto is_earlier = [](const Attempt& one, const Attempt& other) {
    return one.answer->order.precedes(other.answer->order) && !one.answer->overlaps(*other.answer);
  };
  const auto is_in_time = [&](const Attempt& attempt) {
    return attempt.share_lost < LateRule::everything &&
           (assignment.attempt != AttemptRule::last_on_time || !attempt.lateness);
  };
  drop([](const Attempt& rival,
          const Attempt& own) { return rival.answer->is_chosen && !own.answer->is_chosen; },
       tr("the instructor chose another file", "담당자가 다른 파일을 지정했습니다"));
  // Not for just any program that was there in time: it may have come with the repository.
  drop(
      [&](const Attempt& rival, const Attempt& own) {
        return is_earlier(rival, own) && !is_in_time(own) &&
               (is_in_time(rival) ||
                (own.share_lost == LateRule::everything && rival.share_lost < own.share_lost));
      },
      tr("an attempt that came too late", "너무 늦게 낸 제출"));
  if (assignment.attempt == AttemptRule::first) {
    drop(is_earlier, tr("a later attempt", "나중의 제출"));
  } else if (assignment.attempt != AttemptRule::best) {
    drop([&](const Attempt& rival, const Attempt& own) { return is_earlier(own, rival); },
         tr("an earlier attempt", "이전의 제출"));
  }
  return attempts;
}

}  // namespace grader
