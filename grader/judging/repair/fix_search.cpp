#include "judging/repair/fix_search.hpp"

#include <numeric>

#include "judging/judge/schedule.hpp"
#include "judging/repair/patch.hpp"

namespace grader::repair {
namespace {

constexpr std::size_t examples_of_a_kind = 6;  // that fail, and that pass
constexpr std::size_t most_promising = 40;     // edits of a batch that run on all of those
constexpr std::size_t most_alike = 2;          // of them that go wrong in the same way
constexpr std::size_t most_kept = 12;          // of them that the search goes on from

std::size_t behaviour_of(const JobResult& run) {
  return run.has_finished() ? std::hash<std::string>{}(run.output)
                            : static_cast<std::size_t>(run.ending);
}

/// It names a statement in every version that has not changed it.
std::string heading_of(const SyntaxNode& statement) {
  return std::string(statement.text.substr(0, statement.text.find('\n')));
}

Strings answers_in(const Probe& probe) {
  Strings answers;
  for (const Observation& observation : probe.observations)
    answers.push_back(observation.example->answer);
  return answers;
}

/// The unchanged source, on examples of many sizes.
Version first_version(const Subject& subject, const Probe& probe) {
  Version version{subject.file().text};
  for (const bool passes : {false, true}) {
    std::vector<const Observation*> alike;
    for (const Observation& observation : probe.observations) {
      const bool is_quick = observation.example->input.size() <= 3000 || (!passes && alike.empty());
      if (observation.passes() == passes && is_quick) alike.push_back(&observation);
    }
    std::ranges::stable_sort(alike, {}, [](const auto* one) { return one->example->input.size(); });
    const std::size_t others =
        std::min(examples_of_a_kind, probe.observations.size() - alike.size());
    const std::size_t count = std::min(alike.size(), 2 * examples_of_a_kind - others);
    for (std::size_t i = 0; i < count; ++i) {
      const Observation& chosen = *alike[i * alike.size() / count];
      version.examples.push_back(chosen.example);
      version.scores.push_back(chosen.score);
      version.behaviours.push_back(behaviour_of(chosen.run));
    }
  }
  return version;
}

}  // namespace

double Version::score() const {
  return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
}

/// A version whose edits are being tried.
struct FixSearch::Branch {
  const Version& version;
  std::unique_ptr<SyntaxTree> tree{};
  std::unique_ptr<Variables> variables{};
  std::vector<Edit> edits{};
  std::size_t tried = 0;
  int batches = 0;

  bool is_open() const { return batches == 0 || tried < edits.size(); }
  double promise() const { return version.score() - 0.03 * batches - 0.015 * version.cost; }
};

/// One batch of a branch's edits.
struct FixSearch::Attempt {
  Branch* branch;
  std::span<const Edit> edits{};
  std::optional<Variants> variants{};
  std::vector<std::size_t> likely{};     ///< edits that pass the first examples
  std::vector<std::size_t> promising{};  ///< others, which wait while a likely one may be the fix
  std::vector<std::pair<std::size_t, Version>> results{};  ///< by the edit, the best first
};

FixSearch::FixSearch(const Subject& subject, Examples& examples, const Probe& probe,
                     const std::set<int>& urgent_lines, int jobs)
    : subject_(subject),
      examples_(examples),
      phrases_(answers_in(probe)),
      jobs_(std::min(jobs, 8)) {
  double highest = 0;
  for (const auto& [statement, suspicion] : probe.suspicion) highest = std::max(highest, suspicion);
  for (const SyntaxNode* statement : probe.statements) {
    const auto found = probe.suspicion.find(statement);
    double cost = found == probe.suspicion.end() ? 2 : 1 - found->second / highest;
    if (urgent_lines.contains(statement->line)) cost -= 0.4;
    const auto [entry, is_new] = extra_costs_.emplace(heading_of(*statement), cost);
    entry->second = std::min(entry->second, cost);
  }
  add(first_version(subject, probe));
}

FixSearch::~FixSearch() = default;

void FixSearch::add(Version version) {
  seen_.insert(version.behaviours);
  const Version& kept = versions_.emplace_back(std::move(version));
  if (kept.edit_count < most_edits) branches_.push_back(std::make_unique<Branch>(Branch{kept}));
}

void FixSearch::prepare(Branch& branch, const std::stop_token& stop) {
  branch.tree = SyntaxTree::parse(branch.version.text, subject_.language());
  if (!branch.tree) return;
  branch.variables = std::make_unique<Variables>(*branch.tree);
  branch.edits = edits_of(*branch.tree, *branch.variables, phrases_, stop);
  const auto rank = [&](const Edit& edit) {
    const SyntaxNode* statement = edit.place->statement();
    const auto found =
        statement != nullptr ? extra_costs_.find(heading_of(*statement)) : extra_costs_.end();
    return edit.cost + (found != extra_costs_.end() ? found->second : 0);
  };
  for (Edit& edit : branch.edits) edit.cost = rank(edit);
  std::ranges::stable_sort(branch.edits, {}, &Edit::cost);
}

/// Half of the batches go to the versions with the fewest edits, so that a lucky start cannot hide
/// a smaller fix.
FixSearch::Branch* FixSearch::next_branch(bool broadly) {
  const auto rank = [&](const Branch& branch) {
    return std::pair(broadly ? branch.version.edit_count : 0, -branch.promise());
  };
  Branch* best = nullptr;
  for (const auto& branch : branches_) {
    if (branch->is_open() && (best == nullptr || rank(*branch) < rank(*best))) best = branch.get();
  }
  return best;
}

/// Finds the edits that change the outcome of a failing example, and not for the worse.
void FixSearch::screen(Attempt& attempt, const std::stop_token& stop) {
  const Version& parent = attempt.branch->version;
  std::vector<std::size_t> failing;
  for (std::size_t i = 0; i < parent.scores.size(); ++i) {
    if (parent.scores[i] < 1) failing.push_back(i);
  }
  const bool is_last = parent.edit_count + 1 == most_edits;
  if (failing.size() > 1) failing = {failing[failing.size() / 2], failing.front()};
  if (is_last) failing.resize(1);
  std::vector<Job> jobs;
  for (std::size_t edit = 0; edit < attempt.edits.size(); ++edit) {
    for (const std::size_t i : failing) {
      if (attempt.variants->has(edit)) jobs.push_back(parent.examples[i]->job(edit));
    }
  }
  const std::vector<JobResult> runs = attempt.variants->run(jobs, stop);
  std::map<std::size_t, double> gains;
  std::map<std::size_t, std::size_t> passed;
  std::map<std::size_t, std::vector<std::size_t>> behaviours;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const std::size_t i = failing[job % failing.size()];
    const double score = examples_.score(*parent.examples[i], runs[job], stop);
    passed[jobs[job].variant] += score >= 1 ? 1 : 0;
    behaviours[jobs[job].variant].push_back(behaviour_of(runs[job]));
    if (behaviour_of(runs[job]) != parent.behaviours[i] && score >= parent.scores[i] &&
        (score >= 1 || !is_last))
      gains[jobs[job].variant] += score - parent.scores[i];
  }
  std::vector<std::size_t>& others = attempt.promising;
  std::map<std::vector<std::size_t>, std::size_t> alike;
  for (const auto& [edit, gain] : gains) {
    if (passed[edit] == failing.size()) {
      attempt.likely.push_back(edit);
    } else if (++alike[behaviours[edit]] <= most_alike) {
      others.push_back(edit);
    }
  }
  std::ranges::stable_sort(others, {}, [&](std::size_t edit) { return -gains[edit]; });
  const std::size_t room = most_promising - std::min(most_promising, attempt.likely.size());
  others.resize(std::min(others.size(), room));
}

void FixSearch::try_edits(Attempt& attempt, const std::stop_token& stop) {
  const Branch& branch = *attempt.branch;
  attempt.variants.emplace(subject_, *branch.tree, *branch.variables, attempt.edits, stop);
  screen(attempt, stop);
  add_results(attempt, attempt.likely, stop);
  if (attempt.results.empty() || !attempt.results.front().second.passes())
    add_results(attempt, std::exchange(attempt.promising, {}), stop);
}

void FixSearch::add_results(Attempt& attempt, const std::vector<std::size_t>& chosen,
                            const std::stop_token& stop) {
  const Version& parent = attempt.branch->version;
  std::vector<Job> jobs;
  for (const std::size_t edit : chosen) {
    for (const Example* example : parent.examples) jobs.push_back(example->job(edit));
  }
  const std::vector<JobResult> runs = attempt.variants->run(jobs, stop);
  auto run = runs.begin();
  for (const std::size_t edit : chosen) {
    Version version{spliced(parent.text, attempt.edits[edit].splices), parent.edit_count + 1,
                    parent.cost + attempt.edits[edit].cost, parent.examples};
    for (const Example* example : parent.examples) {
      version.scores.push_back(examples_.score(*example, *run, stop));
      version.behaviours.push_back(behaviour_of(*run++));
    }
    if (version.score() > parent.score() - 0.05)
      attempt.results.emplace_back(edit, std::move(version));
  }
  std::ranges::stable_sort(attempt.results, {}, [](const auto& result) {
    return std::pair(!result.second.passes(), 0.015 * result.second.cost - result.second.score());
  });
}

/// Adds a few examples that it fails to the version's own. Empty if there are any.
std::optional<std::vector<const Example*>> FixSearch::try_on_all(const Attempt& attempt,
                                                                 std::size_t edit, Version& version,
                                                                 const Checks& checks,
                                                                 const std::stop_token& stop) {
  const std::deque<Example>& all = examples_.all();
  const std::size_t first_part = std::min<std::size_t>(40, all.size());
  std::vector<JobResult> runs(all.size());
  const auto is_undecided = [&](std::size_t i) {
    return i >= first_part && runs[i].ending == JobResult::Ending::unfinished;
  };
  const auto passes = [&](std::size_t begin, std::size_t end, const std::stop_token& own) {
    std::vector<Job> jobs;
    for (std::size_t i = begin; i < end; ++i) jobs.push_back(all[i].job(edit));
    std::ranges::move(attempt.variants->run(jobs, own), runs.begin() + std::ptrdiff_t(begin));
    while (begin < end &&
           (is_undecided(begin) || examples_.score(all[begin], runs[begin], own) >= 1))
      ++begin;
    return begin == end;
  };
  const std::size_t parts = std::size_t(jobs_) * (subject_.language().starts_slowly ? 1 : 4);
  const auto start_of = [&](std::size_t part) {
    return first_part + (all.size() - first_part) * part / parts;
  };
  std::vector<std::size_t> ends(parts, all.size());  // of those that fail
  const bool goes_on = passes(0, first_part, stop);
  run_in_order(goes_on ? 1 + parts : 0, jobs_, stop,
               [&](std::size_t i, const std::stop_token& own) {
                 if (i == 0) checks.compile_ahead(version, own);
                 if (i == 0 || passes(start_of(i - 1), start_of(i), own)) return true;
                 ends[i - 1] = start_of(i);
                 return false;
               });
  std::vector<const Example*> undecided;
  std::size_t added = 0;
  const std::size_t end = goes_on ? std::ranges::min(ends) : first_part;
  for (std::size_t i = 0; i < end && added < 3; ++i) {
    if (is_undecided(i)) undecided.push_back(&all[i]);
    const double score = examples_.score(all[i], runs[i], stop);
    if (score >= 1 || is_undecided(i)) continue;
    version.examples.push_back(&all[i]);
    version.scores.push_back(score);
    version.behaviours.push_back(behaviour_of(runs[i]));
    ++added;
  }
  return added == 0 ? std::optional(undecided) : std::nullopt;
}

bool FixSearch::take_results(Attempt& attempt, const Checks& checks, const std::stop_token& stop) {
  std::size_t kept = 0;
  const auto take = [&](std::pair<std::size_t, Version>& result) {
    auto& [edit, version] = result;
    // One that changes too many places is no fix, but it is evidence.
    if (differences(lines_of(subject_.file().text), lines_of(version.text)).size() > most_edits) {
      versions_.push_back(std::move(version));
      return false;
    }
    if (version.passes()) {
      if (!tried_on_all_.insert(version.text).second) return false;
      checks.draw_examples();
      const auto undecided = try_on_all(attempt, edit, version, checks, stop);
      if (undecided) return checks.accept(version, *undecided);
    }
    if (kept == most_kept || seen_.contains(version.behaviours)) return false;
    add(std::move(version));
    ++kept;
    return false;
  };
  auto& results = attempt.results;
  const auto failing =
      std::ranges::find_if(results, [](const auto& result) { return !result.second.passes(); });
  if (std::any_of(results.begin(), failing, take)) return true;
  results.erase(results.begin(), failing);
  add_results(attempt, attempt.promising, stop);
  return std::ranges::any_of(results, take);
}

void FixSearch::run(std::size_t effort, const Checks& checks, const std::stop_token& stop) {
  // The first batches are small, since they often hold the fix.
  std::size_t room = Variants::capacity / (subject_.language().compiles_quickly ? 12 : 2);
  std::size_t spent = 0;
  for (int turn = 0; spent < effort; room = std::min(room + room / 2, Variants::capacity)) {
    std::vector<Attempt> attempts;
    while (std::ssize(attempts) < jobs_) {
      Branch* branch = next_branch(turn++ % 2 == 1);
      if (branch == nullptr) break;
      if (branch->batches == 0) prepare(*branch, stop);
      ++branch->batches;
      const std::size_t first = branch->tried;
      for (const std::size_t full = spent + room;
           branch->tried < branch->edits.size() && spent < full; ++branch->tried)
        spent += Variants::weight(*branch->tree, *branch->variables, branch->edits[branch->tried]);
      if (branch->tried > first)
        attempts.push_back(
            {branch, std::span(branch->edits).subspan(first, branch->tried - first)});
    }
    if (attempts.empty()) return;
    bool is_done = false;
    std::size_t next = 0;
    std::vector<bool> has_ended(attempts.size());
    std::mutex mutex;
    // Results are taken in order, so the outcome does not depend on which batch is quicker.
    run_in_order(attempts.size(), jobs_, stop, [&](std::size_t i, const std::stop_token& own) {
      try_edits(attempts[i], own);
      const std::lock_guard lock(mutex);
      has_ended[i] = true;
      for (; !is_done && next < attempts.size() && has_ended[next]; ++next)
        is_done = take_results(attempts[next], checks, stop);
      return !is_done;
    });
    if (is_done) return;
  }
}

}  // namespace grader::repair
