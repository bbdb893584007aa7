#pragma once

#include "judging/explain/counterexample.hpp"

namespace grader {

/// Tests a claim about a failure on every input that the report may draw on: the one shown, the
/// failing test and the other tests if they are revealed, and some fresh ones.
class ClaimTester {
 public:
  using Claim = std::function<bool(const TestData&, const Trial&, const std::stop_token&)>;

  ClaimTester(const FailingInput& shown, const SearchStart& lead, InputRunner& input_runner,
              Budget& budget, bool fresh_inputs, int jobs)
      : shown_(shown),
        lead_(lead),
        input_runner_(input_runner),
        budget_(budget),
        fresh_inputs_(fresh_inputs),
        jobs_(jobs) {}

  const FailingInput& shown() const { return shown_; }
  const SearchStart& lead() const { return lead_; }
  InputRunner& input_runner() const { return input_runner_; }
  const Budget& budget() const { return budget_; }

  /// Whether those inputs stand for the hidden tests, as the samples alone do not.
  bool is_thorough() const;

  /// Runs `program` on those inputs, as far as the budget goes. If the claim holds of each run, it
  /// returns `note` with a sentence on what was tried. Other than on the inputs that are known to
  /// fail, a run that is out of time counts neither way.
  std::optional<Message> confirmed(const Message& note, const Program& program, const Claim& claim);

  /// The two halves of that, for a claim that most programs fail at once. The first is about the
  /// inputs that are known to fail, and gives each run no more than `time`.
  bool holds_on_known(const Program& program, const Claim& claim, Duration time);
  std::optional<Message> confirmed_on_others(const Message& note, const Program& program,
                                             const Claim& claim);

  /// Empty if it does not compile, or the budget ends.
  std::optional<Program> build(const Submission& changed);

  /// On the input shown. Empty if the budget ends.
  std::optional<RunResult> run(const Program& program);

  /// Whether the problem accepts that output.
  bool is_right(const TestData& data, const Blob& output, const std::stop_token& stop) const;

 private:
  using Source = std::function<std::optional<TestData>(const std::stop_token&)>;
  using Visit = std::function<bool(const TestData&, const std::stop_token&)>;
  std::vector<Source> other_inputs(const std::stop_token& now) const;

  /// Until `visit` returns false.
  void for_each_input(const std::vector<Source>& sources, const Visit& visit,
                      const std::stop_token& stop) const;
  std::set<std::string> known_inputs() const;  ///< their digests

  const FailingInput& shown_;
  const SearchStart& lead_;
  InputRunner& input_runner_;
  Budget& budget_;
  bool fresh_inputs_;
  int jobs_;
};

}  // namespace grader
