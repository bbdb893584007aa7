#include "server/course/course_content.hpp"

#include "course/grading/attempt_rule.hpp"
#include "course/grading/earning.hpp"

namespace grader::server {
namespace {

Task task_for(const PublishedProblem& published) {
  return task_of({published.problem(), std::nullopt}, published.loaded->config);
}

bool sets(const CourseAssignment& assignment, const std::string& problem) {
  return is_one_of(problem, assignment.record.problems);
}

Lateness least_lateness(const Assignment& rules, Moment time) {
  std::optional<Moment> last = rules.deadline;
  for (const Extension& extension : rules.extensions) last = std::max(*last, extension.deadline);
  return lateness_of(time, last, rules.late);
}

bool takes_anyones_work(const Assignment& rules, Moment time) {
  return least_lateness(rules, time).share_lost < LateRule::everything;
}

/// One that takes late work for ever counts as over at its deadline.
bool is_under_way(const Assignment& rules, Moment time) {
  return !least_lateness(rules, time).by ||
         (takes_anyones_work(rules, time) && rules.late.most_lost() == LateRule::everything);
}

}  // namespace

Strings problems_of(const Assignment& rules) {
  Strings ids;
  for (const Task& task : rules.tasks) ids.push_back(task.problem.id);
  return ids;
}

JudgingRules judging_rules_of(const Task& task) {
  return {.feedback = task.problem.reveal,
          .runs_all = needs_every_test(task),
          .languages = task.languages,
          .forbidden = task.forbidden};
}

Reveal PublishedProblem::feedback() const {
  return record.feedback.value_or(
      std::min(loaded ? problem().reveal : Reveal::verdict, Reveal::counterexample));
}

bool CourseAssignment::is_for(const User& user) const {
  if (!record.was_given || !user.courses || user.marks()) return true;
  return std::ranges::any_of(split_words(*user.courses), [&](const std::string& course) {
    return is_given_to(std::stoll(course));
  });
}

const Task* CourseAssignment::task(const std::string& problem) const {
  if (!rules) return nullptr;
  const auto found = std::find_if(rules->tasks.begin(), rules->tasks.end(),
                                  [&](const Task& task) { return task.problem.id == problem; });
  return found == rules->tasks.end() ? nullptr : &*found;
}

std::optional<Moment> CourseAssignment::deadline_of(const User& user) const {
  for (const Extension& extension : rules->extensions) {
    if (login_key(extension.student) == login_key(user.login)) return extension.deadline;
  }
  return rules->deadline;
}

bool CourseAssignment::takes_work(const User& user, Moment time) const {
  if (!has_opened(time)) return false;
  const Lateness late = lateness_of(time, deadline_of(user), rules->late);
  return late.share_lost < LateRule::everything;
}

CourseContent::CourseContent(std::int64_t revision, const std::vector<ProblemRecord>& problems,
                             const std::vector<AssignmentRecord>& assignments,
                             VersionCache& versions)
    : revision_(revision) {
  for (const ProblemRecord& record : problems) {
    PublishedProblem& published = problems_.emplace_back(PublishedProblem{record, nullptr});
    try {
      published.loaded = versions.open(record.version);
    } catch (const Error& error) {
      pass_on_outage(error);
      published.fault = error.message();
    }
  }
  std::sort(problems_.begin(), problems_.end(),
            [](const PublishedProblem& a, const PublishedProblem& b) {
              return natural_less(a.record.id, b.record.id);
            });
  Assignment& all = everything_.rules.emplace();
  all.title = tr("All problems");
  all.attempt = AttemptRule::best;
  for (const PublishedProblem& published : problems_) {
    places_.emplace(published.record.id, places_.size());
    if (!published.loaded) continue;
    Task& task = all.tasks.emplace_back(task_for(published));
    if (!std::isfinite(task.problem.best_score)) task.partial = PartialCredit::none;
  }
  for (const AssignmentRecord& record : assignments) {
    CourseAssignment& assignment =
        assignments_.emplace_back(CourseAssignment{record, std::nullopt});
    try {
      Assignment rules = parse(record.definition);
      // An alias in it may have come to mean another problem.
      if (problems_of(rules) != record.problems) {
        throw InputError(tr("a name in it now means another problem; save it again"));
      }
      if (rules.freeze && record.frozen) rules.freeze = std::min(rules.freeze, record.frozen);
      assignment.rules = std::move(rules);
    } catch (const InputError& error) {
      assignment.fault = error.message();
    }
  }
}

Assignment CourseContent::parse(const std::string& definition) const {
  std::vector<const PublishedProblem*> readable;
  Strings ids;
  for (const PublishedProblem& published : problems_) {
    if (!published.loaded) continue;
    readable.push_back(&published);
    ids.push_back(published.record.id);
  }
  Assignment rules = parse_assignment(
      Node::parse(definition, "assignment"), "Assignment", [&](const std::string& name) {
        if (const PublishedProblem* found = named(name, readable)) return task_for(*found);
        throw InputError(tr("no problem '{}' is published{}", name, suggestion(name, ids)));
      });
  require_bounded_scores(rules);
  return rules;
}

const PublishedProblem* CourseContent::find_problem(const std::string& problem) const {
  const auto found = places_.find(problem);
  return found == places_.end() ? nullptr : &problems_[found->second];
}

const CourseAssignment* CourseContent::assignment(std::optional<Id> id) const {
  const auto found = std::find_if(assignments_.begin(), assignments_.end(),
                                  [&](const CourseAssignment& one) { return one.id() == id; });
  return found == assignments_.end() ? nullptr : &*found;
}

bool CourseContent::is_released(const PublishedProblem& published, Moment time,
                                const User* user) const {
  bool is_awaited = false;
  bool is_open = published.record.is_open;
  for (const CourseAssignment& assignment : assignments_) {
    if (!sets(assignment, published.record.id)) continue;
    if (assignment.has_opened(time) && user != nullptr && !assignment.is_for(*user)) continue;
    if (assignment.has_opened(time) && is_under_way(*assignment.rules, time)) return true;
    (assignment.has_opened(time) ? is_open : is_awaited) = true;
  }
  return is_open && !is_awaited;
}

std::vector<Message> CourseContent::clashes_of(const CourseAssignment& awaited, Moment time) const {
  std::vector<Message> clashes;
  for (const CourseAssignment& other : assignments_) {
    if (awaited.has_opened(time) || !other.has_opened(time) ||
        !takes_anyones_work(*other.rules, time))
      continue;
    for (const std::string& problem : awaited.record.problems) {
      if (!sets(other, problem)) continue;
      clashes.push_back(
          is_under_way(*other.rules, time)
              ? tr("Students can read {} already, since '{}' sets it too.", problem,
                   other.rules->title)
              : tr("{} is hidden until this opens, so students cannot hand it in late for '{}'.",
                   problem, other.rules->title));
    }
  }
  return clashes;
}

std::vector<const PublishedProblem*> CourseContent::problems_for(const User& user,
                                                                 Moment time) const {
  std::vector<const PublishedProblem*> visible;
  for (const PublishedProblem& published : problems_) {
    if (published.loaded && (user.teaches() || is_released(published, time, &user)))
      visible.push_back(&published);
  }
  return visible;
}

std::vector<const CourseAssignment*> CourseContent::timetable(const User* user) const {
  std::vector<const CourseAssignment*> readable;
  for (const CourseAssignment& assignment : assignments_) {
    if (assignment.rules && (user == nullptr || assignment.is_for(*user)))
      readable.push_back(&assignment);
  }
  return readable;
}

const PublishedProblem* CourseContent::named(
    const std::string& name, const std::vector<const PublishedProblem*>& among) const {
  const PublishedProblem* exact = find_problem(name);
  if (std::count(among.begin(), among.end(), exact) > 0) return exact;
  std::vector<const PublishedProblem*> matches = among;
  std::erase_if(matches, [&](const PublishedProblem* one) {
    const Strings& aliases = one->problem().aliases;
    return std::none_of(aliases.begin(), aliases.end(), [&](const std::string& alias) {
      return lower_case(alias) == lower_case(name) || alias.substr(alias.find(':') + 1) == name;
    });
  });
  return matches.size() == 1 ? matches.front() : nullptr;
}

const PublishedProblem* CourseContent::find_visible(const std::string& name, const User& user,
                                                    Moment time) const {
  return named(name, problems_for(user, time));
}

const CourseAssignment* CourseContent::destination(const std::string& problem, const User& user,
                                                   Moment time, std::optional<Id> wanted) const {
  const auto is_running = [&](const CourseAssignment& one) {
    return one.has_opened(time) && !lateness_of(time, one.deadline_of(user), one.rules->late).by;
  };
  const auto counts_attempts = [&](const CourseAssignment& one) {
    return sets(one, problem) && is_running(one) &&
           (one.rules->board == Board::icpc || one.rules->max_attempts);
  };
  // An old assignment must not be a way to try out an exam's answers for free.
  const bool is_exam = std::any_of(assignments_.begin(), assignments_.end(), counts_attempts);
  const auto rank = [&](const CourseAssignment& one) {
    const Moment due = one.deadline_of(user).value_or(Moment::max());
    return std::tuple(one.takes_work(user, time), !is_exam || is_running(one), one.id() == wanted,
                      counts_attempts(one), is_running(one), -std::chrono::abs(due - time),
                      one.id());
  };
  const CourseAssignment* best = nullptr;
  for (const CourseAssignment& one : assignments_) {
    const bool is_tried_out = user.teaches() && one.rules && one.id() == wanted;
    if (is_tried_out && sets(one, problem)) return &one;
    if (one.has_opened(time) && one.is_for(user) && sets(one, problem) &&
        (best == nullptr || rank(one) > rank(*best)))
      best = &one;
  }
  return best;
}

JudgingRules CourseContent::rules_for(const std::string& problem, std::optional<Id> id,
                                      Moment time) const {
  const CourseAssignment* own = assignment(id);
  const Task* task = own != nullptr ? own->task(problem) : nullptr;
  JudgingRules rules =
      task != nullptr ? judging_rules_of(*task) : JudgingRules{find_problem(problem)->feedback()};
  for (const CourseAssignment& other : assignments_) {
    if (!sets(other, problem)) continue;
    if (!other.rules) {
      rules.feedback = Reveal::verdict;
    } else if (other.has_opened(time) && takes_anyones_work(*other.rules, time)) {
      rules.feedback = std::min(rules.feedback, other.task(problem)->problem.reveal);
    }
  }
  return rules;
}

HintLevel CourseContent::hints_for(const std::string& problem, std::optional<Id> id,
                                   Moment time) const {
  const auto level_in = [&](const CourseAssignment* one) {
    const Task* task = one != nullptr ? one->task(problem) : nullptr;
    return task == nullptr || one->rules->board == Board::icpc ? HintLevel::none : task->hints;
  };
  HintLevel level = level_in(assignment(id));
  for (const CourseAssignment& other : assignments_) {
    const bool binds =
        !other.rules || (other.has_opened(time) && takes_anyones_work(*other.rules, time));
    if (binds && sets(other, problem)) level = std::min(level, level_in(&other));
  }
  return level;
}

}  // namespace grader::server
