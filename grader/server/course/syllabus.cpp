#include "server/course/syllabus.hpp"

#include "classroom/attempt_rule.hpp"

namespace grader::server {
namespace {

Task task_for(const Offer& offer) {
  return task_of({offer.problem(), std::nullopt}, offer.edition->config);
}

bool sets(const Scheduled& scheduled, const std::string& problem) {
  return is_one_of(problem, scheduled.record.problems);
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

Reveal Offer::feedback() const {
  return record.feedback.value_or(
      std::min(edition ? problem().reveal : Reveal::verdict, Reveal::counterexample));
}

const Task* Scheduled::task(const std::string& problem) const {
  if (!rules) return nullptr;
  const auto found = std::find_if(rules->tasks.begin(), rules->tasks.end(),
                                  [&](const Task& task) { return task.problem.id == problem; });
  return found == rules->tasks.end() ? nullptr : &*found;
}

std::optional<Moment> Scheduled::deadline_of(const User& user) const {
  for (const Extension& extension : rules->extensions) {
    if (login_key(extension.student) == login_key(user.login)) return extension.deadline;
  }
  return rules->deadline;
}

bool Scheduled::takes_work(const User& user, Moment time) const {
  if (!has_opened(time)) return false;
  const Lateness late = lateness_of(time, deadline_of(user), rules->late);
  return late.share_lost < LateRule::everything;
}

Syllabus::Syllabus(std::int64_t revision, const std::vector<ProblemRecord>& problems,
                   const std::vector<AssignmentRecord>& assignments, Library& library)
    : revision_(revision) {
  for (const ProblemRecord& record : problems) {
    Offer& offer = offers_.emplace_back(Offer{record, nullptr});
    try {
      offer.edition = library.open(record.version);
    } catch (const Error& error) {
      pass_on_outage(error);
      offer.fault = error.message();
    }
  }
  std::sort(offers_.begin(), offers_.end(),
            [](const Offer& a, const Offer& b) { return natural_less(a.record.id, b.record.id); });
  Assignment& all = everything_.rules.emplace();
  all.title = tr("All problems", "모든 문제");
  all.attempt = AttemptRule::best;
  for (const Offer& offer : offers_) {
    places_.emplace(offer.record.id, places_.size());
    if (!offer.edition) continue;
    Task& task = all.tasks.emplace_back(task_for(offer));
    if (!std::isfinite(task.problem.best_score)) task.partial = PartialCredit::none;
  }
  for (const AssignmentRecord& record : assignments) {
    Scheduled& scheduled = assignments_.emplace_back(Scheduled{record, std::nullopt});
    try {
      Assignment rules = parse(record.definition);
      // An alias in it may have come to mean another problem.
      if (problems_of(rules) != record.problems) {
        throw InputError(tr("a name in it now means another problem; save it again",
                            "적힌 이름이 이제 다른 문제를 가리킵니다. 다시 저장하세요"));
      }
      if (rules.freeze && record.frozen) rules.freeze = std::min(rules.freeze, record.frozen);
      scheduled.rules = std::move(rules);
    } catch (const InputError& error) {
      scheduled.fault = error.message();
    }
  }
}

Assignment Syllabus::parse(const std::string& definition) const {
  std::vector<const Offer*> readable;
  Strings ids;
  for (const Offer& offer : offers_) {
    if (!offer.edition) continue;
    readable.push_back(&offer);
    ids.push_back(offer.record.id);
  }
  Assignment rules = parse_assignment(
      Node::parse(definition, "assignment"), "Assignment", [&](const std::string& name) {
        if (const Offer* found = named(name, readable)) return task_for(*found);
        throw InputError(tr("no problem '{}' is published{}",
                            "게시된 문제 중에 '{}'이(가) 없습니다{}", name, suggestion(name, ids)));
      });
  require_bounded_scores(rules);
  return rules;
}

const Offer* Syllabus::offer(const std::string& problem) const {
  const auto found = places_.find(problem);
  return found == places_.end() ? nullptr : &offers_[found->second];
}

const Scheduled* Syllabus::assignment(std::optional<Id> id) const {
  const auto found = std::find_if(assignments_.begin(), assignments_.end(),
                                  [&](const Scheduled& one) { return one.id() == id; });
  return found == assignments_.end() ? nullptr : &*found;
}

bool Syllabus::is_released(const Offer& offer, Moment time) const {
  bool is_awaited = false;
  bool is_open = offer.record.is_open;
  for (const Scheduled& scheduled : assignments_) {
    if (!sets(scheduled, offer.record.id)) continue;
    if (scheduled.has_opened(time) && is_under_way(*scheduled.rules, time)) return true;
    (scheduled.has_opened(time) ? is_open : is_awaited) = true;
  }
  return is_open && !is_awaited;
}

std::vector<Message> Syllabus::clashes_of(const Scheduled& awaited, Moment time) const {
  std::vector<Message> clashes;
  for (const Scheduled& other : assignments_) {
    if (awaited.has_opened(time) || !other.has_opened(time) ||
        !takes_anyones_work(*other.rules, time))
      continue;
    for (const std::string& problem : awaited.record.problems) {
      if (!sets(other, problem)) continue;
      clashes.push_back(
          is_under_way(*other.rules, time)
              ? tr("Students can read {} already, since '{}' sets it too.",
                   "{}은(는) '{}'에도 들어 있어 학생이 지금도 읽을 수 있습니다.", problem,
                   other.rules->title)
              : tr("{} is hidden until this opens, so students cannot hand it in late for '{}'.",
                   "{}은(는) 시작 전까지 숨겨지므로 '{}'에 지각 제출할 수 없습니다.", problem,
                   other.rules->title));
    }
  }
  return clashes;
}

std::vector<const Offer*> Syllabus::offers_for(const User& user, Moment time) const {
  std::vector<const Offer*> visible;
  for (const Offer& offer : offers_) {
    if (offer.edition && (user.teaches() || is_released(offer, time))) visible.push_back(&offer);
  }
  return visible;
}

std::vector<const Scheduled*> Syllabus::timetable() const {
  std::vector<const Scheduled*> readable;
  for (const Scheduled& scheduled : assignments_) {
    if (scheduled.rules) readable.push_back(&scheduled);
  }
  return readable;
}

const Offer* Syllabus::named(const std::string& name,
                             const std::vector<const Offer*>& among) const {
  const Offer* exact = offer(name);
  if (std::count(among.begin(), among.end(), exact) > 0) return exact;
  std::vector<const Offer*> matches = among;
  std::erase_if(matches, [&](const Offer* one) {
    const Strings& aliases = one->problem().aliases;
    return std::none_of(aliases.begin(), aliases.end(), [&](const std::string& alias) {
      return lower_case(alias) == lower_case(name) || alias.substr(alias.find(':') + 1) == name;
    });
  });
  return matches.size() == 1 ? matches.front() : nullptr;
}

const Offer* Syllabus::find(const std::string& name, const User& user, Moment time) const {
  return named(name, offers_for(user, time));
}

const Scheduled* Syllabus::destination(const std::string& problem, const User& user, Moment time,
                                       std::optional<Id> wanted) const {
  const auto is_running = [&](const Scheduled& one) {
    return one.has_opened(time) && !lateness_of(time, one.deadline_of(user), one.rules->late).by;
  };
  const auto counts_attempts = [&](const Scheduled& one) {
    return sets(one, problem) && is_running(one) &&
           (one.rules->board == Board::icpc || one.rules->max_attempts);
  };
  // An old assignment must not be a way to try out an exam's answers for free.
  const bool is_exam = std::any_of(assignments_.begin(), assignments_.end(), counts_attempts);
  const auto rank = [&](const Scheduled& one) {
    const Moment due = one.deadline_of(user).value_or(Moment::max());
    return std::tuple(one.takes_work(user, time), !is_exam || is_running(one), one.id() == wanted,
                      counts_attempts(one), is_running(one), -std::chrono::abs(due - time),
                      one.id());
  };
  const Scheduled* best = nullptr;
  for (const Scheduled& one : assignments_) {
    const bool is_tried_out = user.teaches() && one.rules && one.id() == wanted;
    if (is_tried_out && sets(one, problem)) return &one;
    if (one.has_opened(time) && sets(one, problem) && (best == nullptr || rank(one) > rank(*best)))
      best = &one;
  }
  return best;
}

Terms Syllabus::terms_for(const std::string& problem, std::optional<Id> id, Moment time) const {
  const Scheduled* own = assignment(id);
  const Task* task = own != nullptr ? own->task(problem) : nullptr;
  Terms terms{offer(problem)->feedback()};
  if (task != nullptr) {
    terms = {task->problem.reveal, task->partial == PartialCredit::tests, task->languages,
             task->forbidden};
  }
  for (const Scheduled& other : assignments_) {
    if (!sets(other, problem)) continue;
    if (!other.rules) {
      terms.feedback = Reveal::verdict;
    } else if (other.has_opened(time) && takes_anyones_work(*other.rules, time)) {
      terms.feedback = std::min(terms.feedback, other.task(problem)->problem.reveal);
    }
  }
  return terms;
}

}  // namespace grader::server
