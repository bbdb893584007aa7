#include "course/grading/attempts.hpp"

#include "support/base/names.hpp"
#include "support/base/process.hpp"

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

std::optional<Moment> overridden_time(const Case& student, std::size_t task) {
  std::optional<Moment> stated;
  for (const Override* one : student.overrides) {
    if (one->submitted && (one->task == task || (!one->task && !stated))) stated = one->submitted;
  }
  return stated;
}

/// A team's work has one time, which is the latest that is given for any member.
std::optional<Moment> time_of(const Answer& answer, const Case& of, const Assignment& assignment,
                              const std::stop_token& stop) {
  std::optional<Moment> stated;
  std::optional<Moment> listed;
  for (const Case* member : of.team) {
    stated = std::max(stated, overridden_time(*member, answer.problem));
    if (const Person* person = member->student->person)
      listed = std::max(listed, person->submitted);
  }
  if (stated || !assignment.deadline) return stated;
  if (!answer.order.stamp.empty()) return parse_moment(answer.order.stamp, assignment.zone).moment;
  if (listed) return listed;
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
    attempt.late = lateness_of(*attempt.submitted, deadline, assignment.late);
  } else if (answer.marked_late) {
    attempt.late = {Seconds(0), of.extended_deadline ? 0 : assignment.late.least_lost()};
  }
  if (answer.whole)
    attempt.whole = std::make_shared<Attempt>(timed(*answer.whole, of, assignment, stop));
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
  const auto pass_over = [&](const Attempt& attempt, const Message& reason) {
    passed_over.push_back({attempt.answer->path(), reason, student.student->id});
  };
  drop_beaten(
      attempts,
      [](const Attempt& rival, const Attempt& own) {
        return rival.answer->is_chosen && !own.answer->is_chosen;
      },
      [&](const Attempt& attempt) { pass_over(attempt, tr("the instructor chose another file")); });
  const auto is_earlier = [](const Attempt& one, const Attempt& other) {
    return one.answer->order.precedes(other.answer->order) && !one.answer->overlaps(*other.answer);
  };
  keep_contenders(attempts, assignment.attempt, is_earlier, pass_over);
  return attempts;
}

}  // namespace grader
