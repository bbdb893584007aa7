// Scoring by test_group.yaml, and by the drafts that led to it.

#include <cmath>

#include "problems/formats/icpc_parts.hpp"

namespace grader {
namespace {

/// By its name in 2025-09, or by the one that it had under `scoring`.
const Node* setting_of(const IcpcData& folder, const char* key, const char* in_draft) {
  if (!folder.settings) return nullptr;
  const Node* scoring = folder.settings->find("scoring");
  if (scoring == nullptr) return folder.settings->find(key);
  scoring->allow_only({"score", "aggregation", "require_pass"});
  return scoring->find(in_draft) != nullptr ? scoring->find(in_draft) : folder.settings->find(key);
}

std::optional<double> stated_score(const IcpcData& folder) {
  const Node* score = setting_of(folder, "max_score", "score");
  if (score == nullptr) return std::nullopt;
  return score->text() == "unbounded" ? HUGE_VAL : score->number(0, 1e15);
}

Tally tally_of(const IcpcData& folder) {
  const Node* node = setting_of(folder, "score_aggregation", "aggregation");
  using enum Tally::Score;
  Tally::Score score = folder.name == "secret" ? sum : all_or_nothing;
  if (node != nullptr)
    score = std::array{all_or_nothing, sum, least}.at(node->choice({"pass-fail", "sum", "min"}));
  return {score, Tally::Passes::every, score != Tally::Score::sum};
}

class Groups {
 public:
  explicit Groups(IcpcReading& reading) : reading_(reading), problem_(reading.problem) {}

  void add_all(const IcpcData& data) {
    for (const IcpcData& folder : data.items) {
      if (!reading_.is("scoring")) {
        add_unscored(folder);
      } else if (folder.name == "sample") {
        const std::size_t own = open(folder, 0, std::nullopt);
        add_unscored(folder, own);
      } else {
        problem_.best_score = stated_score(folder).value_or(100);
        add_group(folder, problem_.best_score, std::nullopt);
      }
    }
  }

 private:
  void add_unscored(const IcpcData& item, std::size_t subtask = 0) {
    if (!item.is_folder) add_icpc_test(problem_, item, subtask, item.rules);
    for (const auto& [key, in_draft] : {std::pair{"max_score", "score"},
                                        {"score_aggregation", "aggregation"},
                                        {"require_pass", "require_pass"}}) {
      const Node* node = setting_of(item, key, in_draft);
      if (node == nullptr || (item.name == "sample" && reading_.version == IcpcVersion::draft))
        continue;
      throw node->error(tr("'{}' belongs only in data/secret of a problem of type scoring", key));
    }
    for (const IcpcData& inner : item.items) add_unscored(inner, subtask);
  }

  std::size_t open(const IcpcData& folder, double points, std::optional<std::size_t> parent) {
    Subtask subtask{folder.name.substr(folder.name.find('/') + 1), points};
    subtask.parent = parent;
    subtask.listed = false;
    problem_.subtasks.push_back(std::move(subtask));
    reading_.subtask_paths.push_back(folder.name);
    return problem_.subtasks.size() - 1;
  }

  /// A folder that is no group only holds its parent's tests.
  void gather(const IcpcData& folder, std::vector<const IcpcData*>& tests,
              std::vector<const IcpcData*>& groups) const {
    for (const IcpcData& item : folder.items) {
      if (!item.is_folder) {
        tests.push_back(&item);
      } else if (item.settings ||
                 (reading_.version == IcpcVersion::draft && folder.name == "secret")) {
        groups.push_back(&item);
      } else {
        gather(item, tests, groups);
      }
    }
  }

  std::vector<std::size_t> needs_of(const IcpcData& folder) const {
    const Node* names = setting_of(folder, "require_pass", "require_pass");
    std::vector<std::size_t> needs;
    const Strings& paths = reading_.subtask_paths;
    for (const Node& name : names == nullptr ? std::vector<Node>{} : one_or_list(*names)) {
      const auto found = std::find(paths.begin(), paths.end(), name.text());
      if (found == paths.end() && name.text() == "sample") continue;
      if (found == paths.end() || (folder.name + "/").starts_with(*found + "/")) {
        throw name.error(
            tr("'{}' is neither sample nor a group before this one, such as secret/small",
               name.text()));
      }
      needs.push_back(found - paths.begin());
    }
    return needs;
  }

  void add_group(const IcpcData& folder, double points, std::optional<std::size_t> parent) {
    std::vector<const IcpcData*> tests;
    std::vector<const IcpcData*> groups;
    gather(folder, tests, groups);
    if (tests.empty() == groups.empty()) {
      throw fault_at(folder.path,
                     tests.empty() ? tr("this group has no tests")
                                   : tr("it holds both groups and tests outside them, such as {}",
                                        tests[0]->name));
    }
    const Tally tally = tally_of(folder);
    if (std::isinf(points) && tally.score == Tally::Score::all_or_nothing)
      throw fault_at(folder.path, tr("a pass-fail group needs a max_score"));
    const std::size_t own = open(folder, points, parent);
    Subtask& subtask = problem_.subtasks[own];
    subtask.tally = tally;
    subtask.needs = needs_of(folder);
    subtask.listed = parent ? reading_.subtask_paths[*parent] == "secret" : groups.empty();
    for (const IcpcData* test : tests) {
      TestRules rules = test->rules;
      rules.award = reading_.version == IcpcVersion::of_2025 ? Award::forbidden : Award::ignored;
      if (tally.score != Tally::Score::all_or_nothing) {
        rules.award = Award::bounded;
        rules.points =
            points / static_cast<double>(tally.score == Tally::Score::sum ? tests.size() : 1);
      }
      add_icpc_test(problem_, *test, own, std::move(rules));
    }
    const std::vector<double> shares = shares_of(folder, groups, points);
    for (std::size_t i = 0; i < groups.size(); ++i) add_group(*groups[i], shares[i], own);
  }

  /// A draft's groups may leave their scores to be the rest, in equal parts.
  std::vector<double> shares_of(const IcpcData& folder, const std::vector<const IcpcData*>& groups,
                                double points) const {
    const bool sums = tally_of(folder).score == Tally::Score::sum;
    double stated = 0;
    double unstated = 0;
    for (const IcpcData* group : groups) {
      const std::optional<double> score = stated_score(*group);
      stated += score.value_or(0);
      unstated += score ? 0 : 1;
      if (!score && sums && std::isfinite(points) && reading_.version == IcpcVersion::of_2025)
        throw group->settings.value().error(tr("'max_score' is missing"));
    }
    if (sums && rounded_score(stated) > points) {
      throw fault_at(
          folder.path,
          tr("its groups are worth {} together, more than its max_score of {}", stated, points));
    }
    if (sums && unstated == 0 && !groups.empty() && std::isfinite(points) &&
        rounded_score(stated) < points) {
      problem_.skipped.push_back(
          tr("{}: its groups are worth {} together, so nobody can reach its max_score of {}",
             folder.path.string(), stated, points));
    }
    const double rest =
        sums && std::isfinite(points) && unstated > 0 ? (points - stated) / unstated : points;
    std::vector<double> shares;
    shares.reserve(groups.size());
    for (const IcpcData* group : groups) shares.push_back(stated_score(*group).value_or(rest));
    return shares;
  }

  IcpcReading& reading_;
  Problem& problem_;
};

}  // namespace

void add_icpc_groups(IcpcReading& reading, const IcpcData& data) {
  Groups(reading).add_all(data);
}

}  // namespace grader
