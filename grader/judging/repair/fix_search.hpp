#pragma once

#include "judging/explain/budget.hpp"
#include "judging/repair/edits.hpp"
#include "judging/repair/probe.hpp"
#include "judging/variants/variants.hpp"

namespace grader::repair {

/// The source with up to three edits, and how it does on a few examples.
struct Version {
  std::string text;
  std::size_t edit_count = 0;
  double cost = 0;
  std::vector<const Example*> examples{};
  std::vector<double> scores{};
  std::vector<std::size_t> behaviours{};  ///< a hash of each run

  double score() const;
  bool passes() const { return score() >= 1; }
};

/// A best-first search for a version that passes every example. It tries a version's edits in
/// batches, the likeliest first, and goes on from those that bring the outputs nearer.
class FixSearch {
 public:
  /// What is done for a version that passes its own examples, in this order.
  struct Checks {
    std::function<void()> draw_examples;

    /// While the version runs on all of them.
    std::function<void(const Version&, const std::stop_token&)> compile_ahead;

    /// If it passes those too. It did not end within their steps on those that are `undecided`.
    /// The search ends when this returns true.
    std::function<bool(const Version&, const std::vector<const Example*>& undecided)> accept;
  };

  /// `urgent_lines` are edited first.
  FixSearch(const Subject& subject, Examples& examples, const Probe& probe,
            const std::set<int>& urgent_lines, int jobs);
  ~FixSearch();

  /// It ends once it has tried edits that weigh `effort`.
  void run(std::size_t effort, const Checks& checks, const std::stop_token& stop);

  /// The unchanged source first, and then all that were worth going on from.
  const std::deque<Version>& versions() const { return versions_; }

 private:
  struct Branch;
  struct Attempt;

  void add(Version version);
  Branch* next_branch(bool broadly);
  void prepare(Branch& branch, const std::stop_token& stop);
  void try_edits(Attempt& attempt, const std::stop_token& stop);
  void screen(Attempt& attempt, const std::stop_token& stop);
  void add_results(Attempt& attempt, const std::vector<std::size_t>& chosen,
                   const std::stop_token& stop);
  std::optional<std::vector<const Example*>> try_on_all(const Attempt& attempt, std::size_t edit,
                                                        Version& version, const Checks& checks,
                                                        const std::stop_token& stop);
  bool take_results(Attempt& attempt, const Checks& checks, const std::stop_token& stop);

  const Subject& subject_;
  Examples& examples_;
  Phrases phrases_;
  std::map<std::string, double> extra_costs_;  ///< by a statement's first line
  int jobs_;
  std::deque<Version> versions_;
  std::vector<std::unique_ptr<Branch>> branches_;
  std::set<std::vector<std::size_t>> seen_;  ///< behaviours
  std::set<std::string> tried_on_all_;
};

}  // namespace grader::repair
