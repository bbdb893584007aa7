#include "problems/inference/probing/refine.hpp"

#include <array>
#include <numeric>

namespace grader::probing {
namespace {

constexpr std::size_t sample_count = 24;

/// For each failure, the samples that have it. An input that cannot be read has the empty failure.
using Complaints = std::map<Failure, std::set<std::size_t>>;

input::Style small_style(std::size_t index) {
  using enum input::Pattern;
  constexpr std::array<std::pair<std::int64_t, input::Pattern>, 12> styles{{{4, random},
                                                                            {12, random},
                                                                            {6, few},
                                                                            {2, random},
                                                                            {5, lowest},
                                                                            {3, ascending},
                                                                            {5, highest},
                                                                            {1, random},
                                                                            {6, small},
                                                                            {3, descending},
                                                                            {7, random},
                                                                            {3, magnitudes}}};
  const auto [scale, pattern] = styles.at(index % styles.size());
  return {"small", index + 1, scale, pattern};
}

void note(const Trace& trace, std::size_t index, Complaints& complaints) {
  for (const Failure& failure : trace.failures) complaints[failure].insert(index);
  if (trace.ending == Trace::Ending::malformed) complaints[{}].insert(index);
}

class Refiner {
 public:
  Refiner(Draft& draft, Trial& trial) : draft_(draft), trial_(trial) {
    const Described description = Trial::parse(draft);
    for (std::size_t i = 0; i < sample_count; ++i) {
      const auto sample = trial.sample(description, small_style(i), Trial::Search::thorough);
      if (!sample) throw Stuck();
      texts_.push_back(sample->text);
      words_ += sample->words();
      if (sample->trace.accepted()) accepted_.push_back(sample->text);
      note(sample->trace, i, complaints_);
    }
    if (!complaints_.contains({})) ended_.emplace();
  }

  const Complaints& complaints() const { return complaints_; }

  /// A rule is the validator's own if the inputs that break it are just those that fail one check.
  /// All are compared on the first inputs, because a `graph` seldom breaks even the rules it lacks.
  void adopt_matching(const std::vector<Change>& candidates) {
    const Draft plain = draft_;
    const Strings texts = texts_;
    Complaints open = complaints_;
    std::erase_if(open, [](const auto& complaint) { return complaint.second.size() < 2; });
    for (const Change& candidate : candidates) {
      if (open.empty()) return;
      const Complaints matched = explained(plain, candidate, texts, open, true);
      if (matched.empty() || !adopt(candidate, matched)) continue;
      for (const auto& [failure, samples] : matched) open.erase(failure);
    }
  }

  /// Otherwise a rule must end a failure that is too frequent to go by chance.
  bool adopt_helpful(const std::vector<Change>& candidates) {
    bool adopted = false;
    for (const Change& candidate : candidates) {
      Complaints frequent = complaints_;
      std::erase_if(frequent, [](const auto& complaint) { return complaint.second.size() < 4; });
      if (frequent.empty()) break;
      frequent = explained(draft_, candidate, texts_, frequent, false);
      adopted |= !frequent.empty() && adopt(candidate, frequent);
    }
    return adopted;
  }

 private:
  /// Those of `open` whose samples all break the changed draft; if `exactly`, no other sample does.
  Complaints explained(const Draft& draft, const Change& change, const Strings& texts,
                       Complaints open, bool exactly) const {
    trial_.check_time();
    const std::optional<Draft> changed = Trial::changed(draft, change);
    const Described description = changed ? Trial::parse(*changed) : nullptr;
    if (!description) return {};
    for (std::size_t i = 0; i < texts.size() && !open.empty(); ++i) {
      const bool fits = Trial::fits(*description, texts[i]);
      std::erase_if(open, [&](const auto& complaint) {
        return complaint.second.contains(i) ? fits : exactly && !fits;
      });
    }
    return open;
  }

  /// The samples that failed most, since they will soonest show that a change is of no use.
  static std::vector<std::size_t> worst_first(const Complaints& complaints) {
    std::vector<std::size_t> order(sample_count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
      return std::ranges::count_if(complaints, [&](const auto& c) { return c.second.contains(i); });
    });
    return order;
  }

  /// Keeps the change if it ends one of `targets`, brings back no failure that an earlier one
  /// ended, and refuses no input that is known to be valid.
  bool adopt(const Change& change, Complaints targets) {
    const std::optional<Draft> draft = Trial::changed(draft_, change);
    const Described description = draft ? Trial::parse(*draft) : nullptr;
    const auto fits = [&](const std::string& text) { return Trial::fits(*description, text); };
    if (!description || to_yaml(*draft) == to_yaml(draft_) ||
        !std::ranges::all_of(accepted_, fits) || !trial_.accepts_known(*draft))
      return false;
    Complaints remaining;
    Strings texts(sample_count);
    std::ptrdiff_t words = 0;
    Strings accepted;
    const auto remains = [&](const Failure& failure) { return remaining.contains(failure); };
    for (const std::size_t i : worst_first(targets)) {
      const std::optional<Sample> sample =
          trial_.sample(description, small_style(i), Trial::Search::brief);
      if (!sample) return false;
      note(sample->trace, i, remaining);
      std::erase_if(targets, [&](const auto& target) { return remains(target.first); });
      if (targets.empty() || std::ranges::any_of(ended_, remains)) return false;
      texts[i] = sample->text;
      words += sample->words();
      if (sample->trace.accepted()) accepted.push_back(sample->text);
    }
    const auto is_new_misread = [&](const auto& complaint) {
      return complaint.first.line == 0 && !complaints_.contains(complaint.first) &&
             complaint.second.size() * 2 > sample_count;
    };
    if (std::ranges::any_of(remaining, is_new_misread)) return false;
    // Rules that contradict each other still allow the very smallest inputs.
    if (words * 3 < words_) return false;
    draft_ = *draft;
    texts_ = std::move(texts);
    words_ = words;
    complaints_ = std::move(remaining);
    accepted_.insert(accepted_.end(), accepted.begin(), accepted.end());
    for (const auto& [failure, samples] : targets) ended_.insert(failure);
    return true;
  }

  Draft& draft_;
  Trial& trial_;
  Strings texts_;
  std::ptrdiff_t words_ = 0;  ///< in all of `texts_`
  Strings accepted_;
  Complaints complaints_;
  std::set<Failure> ended_;
};

}  // namespace

std::set<Failure> refine(Draft& draft, const std::vector<Change>& candidates, Trial& trial) {
  Refiner refiner(draft, trial);
  bool finished = true;
  try {
    refiner.adopt_matching(candidates);
    if (refiner.adopt_helpful(candidates)) refiner.adopt_helpful(candidates);
  } catch (const Stuck&) {
    finished = false;
  }
  std::set<Failure> failures;
  for (const auto& [failure, samples] : refiner.complaints()) {
    if (failure == Failure{} && samples.size() * 2 > sample_count) throw Stuck();
    failures.insert(failure);
  }
  if (!finished) draft.doubts.push_back(tr("The validator was too slow to try every rule on it."));
  return failures;
}

}  // namespace grader::probing
