// Scoring by testdata.yaml, in which every folder is a group.

#include <cmath>

#include "problems/formats/icpc_parts.hpp"

namespace grader {
namespace {

bool uses_any(const IcpcData& data, const Strings& keys) {
  const auto is_set = [&](const std::string& key) { return data.settings->find(key) != nullptr; };
  if (data.is_folder && data.settings && std::any_of(keys.begin(), keys.end(), is_set)) return true;
  return std::any_of(data.items.begin(), data.items.end(),
                     [&](const IcpcData& item) { return uses_any(item, keys); });
}

/// Each value comes from the nearest folder that sets it.
struct Grading {
  Tally tally{Tally::Score::sum, Tally::Passes::every, true, true};
  double accepted = 1;
  double rejected = 0;
  double most = HUGE_VAL;
  bool ignores_sample = false;
};

void read_grader_flags(const Node& node, Grading& grading) {
  using enum Tally::Score;
  const std::map<std::string, Tally::Score> scores{
      {"sum", sum}, {"min", least}, {"max", most}, {"avg", mean}};
  const Strings verdicts{"always_accept", "worst_error", "no_errors", "first_error"};
  const Strings flags = split_words(node.text());
  grading.tally.score = Tally::Score::sum;
  grading.tally.worst = true;
  bool always = false;
  for (const std::string& flag : flags) {
    if (scores.contains(flag)) {
      grading.tally.score = scores.at(flag);
    } else if (is_one_of(flag, verdicts)) {
      always = flag == "always_accept";
      grading.tally.worst = flag != "first_error";
    } else if (flag != "ignore_sample" && flag != "accept_if_any_accepted") {
      throw node.error(unsupported(tr("the grader flag '{}'", flag)));
    }
  }
  grading.ignores_sample = is_one_of("ignore_sample", flags);
  grading.tally.passes =
      is_one_of("accept_if_any_accepted", flags) ? Tally::Passes::any : Tally::Passes::every;
  if (always) grading.tally.passes = Tally::Passes::always;
}

double upper_end_of(const Node& range) {
  const Strings ends = range.kind() == Node::Kind::list ? range.texts() : split_words(range.text());
  if (ends.size() == 2 && is_one_of(ends[1], {"inf", "+inf"})) return HUGE_VAL;
  if (const auto most = ends.size() == 2 ? parse_number(ends[1]) : std::nullopt) return *most;
  throw range.error(tr("expected two numbers, such as 0 100"));
}

Grading inherited(Grading grading, const IcpcData& folder) {
  if (!folder.settings) return grading;
  const Node& settings = *folder.settings;
  for (const char* key : {"max_score", "score_aggregation", "require_pass", "scoring"}) {
    if (settings.find(key) == nullptr) continue;
    throw settings.at(key).error(
        tr("'{}' is of the 2025-09 format, but the package is scored in the legacy way", key));
  }
  if (const Node* rule = settings.find("on_reject"))
    grading.tally.stops = rule->choice({"continue", "break"}) == 1;
  if (const Node* score = settings.find("accept_score"))
    grading.accepted = score->number(-1e15, 1e15);
  if (const Node* score = settings.find("reject_score"))
    grading.rejected = score->number(-1e15, 1e15);
  if (const Node* range = settings.find("range")) grading.most = upper_end_of(*range);
  if (const Node* flags = settings.find("grader_flags")) read_grader_flags(*flags, grading);
  return grading;
}

class LegacyGroups {
 public:
  explicit LegacyGroups(IcpcReading& reading)
      : reading_(reading), problem_(reading.problem), scores_(reading.is("scoring")) {}

  void add_all(const IcpcData& data) {
    const Grading grading = inherited({}, data);
    problem_.tally = grading.tally;
    problem_.tally.stops &= !grading.ignores_sample;
    const double best = add_items(data, grading, std::nullopt);
    if (scores_) {
      problem_.best_score = best;
      return;
    }
    // Groups matter to a problem that is only passed or failed if its first failure may not decide.
    const auto ends_there = [](const Tally& tally) {
      return tally.passes == Tally::Passes::every && (tally.stops || !tally.worst);
    };
    const auto is_strict = [&](const Subtask& subtask) {
      return subtask.counts && ends_there(subtask.tally);
    };
    if (!ends_there(problem_.tally) ||
        !std::all_of(problem_.subtasks.begin(), problem_.subtasks.end(), is_strict))
      return;
    problem_.subtasks.clear();
    reading_.subtask_paths.clear();
    for (Test& test : problem_.tests) test.subtask = 0;
  }

 private:
  /// Returns the most that they can score together.
  double add_items(const IcpcData& folder, const Grading& grading, std::optional<std::size_t> own) {
    std::vector<double> bests;
    for (const IcpcData& item : folder.items) {
      if (!item.is_folder) {
        bests.push_back(add_test(item, grading, own.value()));
        continue;
      }
      const bool counts = !(grading.ignores_sample && item.name == "sample");
      const double best = add_group(item, inherited(grading, item), own, counts);
      if (counts) bests.push_back(best);
    }
    if (reading_.minimises) return HUGE_VAL;
    const double total = grading.tally.total(bests);
    if (!scores_ || std::isinf(total) || rounded_score(total) <= grading.most)
      return std::min(grading.most, total);
    problem_.skipped.push_back(skipped_part(folder.path.string() + ": range",
                                            tr("its tests can score {}, which is more", total)));
    return total;
  }

  double add_test(const IcpcData& item, const Grading& grading, std::size_t subtask) {
    TestRules rules = item.rules;
    if (scores_) {
      rules.points = grading.accepted;
      rules.points_if_rejected = grading.rejected;
      rules.award = reading_.is("score") ? Award::required : Award::optional;
    }
    add_icpc_test(problem_, item, subtask, std::move(rules));
    return reading_.is("score") ? HUGE_VAL : grading.accepted;
  }

  double add_group(const IcpcData& folder, const Grading& grading,
                   std::optional<std::size_t> parent, bool counts) {
    const std::size_t own = problem_.subtasks.size();
    problem_.subtasks.push_back({folder.name.substr(folder.name.find('/') + 1)});
    reading_.subtask_paths.push_back(folder.name);
    const double best = add_items(folder, grading, own);
    Subtask& subtask = problem_.subtasks[own];
    subtask.points = best;
    subtask.tally = grading.tally;
    subtask.parent = parent;
    subtask.counts = counts;
    const bool has_own_tests =
        !std::all_of(folder.items.begin(), folder.items.end(), std::mem_fn(&IcpcData::is_folder));
    const bool is_main = parent ? reading_.subtask_paths[*parent] == "secret" : has_own_tests;
    subtask.listed = scores_ && is_main && (folder.name != "sample" || (counts && best != 0));
    return best;
  }

  IcpcReading& reading_;
  Problem& problem_;
  bool scores_;
};

}  // namespace

bool has_legacy_groups(const IcpcReading& reading, const IcpcData& data) {
  return reading.version == IcpcVersion::legacy ||
         uses_any(data, {"on_reject", "accept_score", "reject_score", "range", "grader_flags"});
}

void add_legacy_groups(IcpcReading& reading, const IcpcData& data) {
  LegacyGroups(reading).add_all(data);
}

}  // namespace grader
