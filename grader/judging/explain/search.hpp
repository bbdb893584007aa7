#pragma once

#include "judging/explain/input_runner.hpp"
#include "problems/testset/fresh_inputs.hpp"

namespace grader {

/// Looks for the simplest input on which a program shows one symptom. Each step throws Cancelled
/// when it is stopped, and keeps what it has found.
class CounterexampleSearch {
 public:
  /// Above this an input is large: it is shrunk only while that pays, and never polished.
  static constexpr std::size_t small_input = 3000;

  /// What `wanted` leaves open is settled by the first failure that fits it.
  CounterexampleSearch(InputRunner& input_runner, std::optional<Symptom> wanted, int jobs);

  const std::optional<Symptom>& wanted() const { return wanted_; }

  /// Each is simpler than the one before.
  const std::vector<input::Intricacy>& found() const { return found_; }

  /// A small input that failed in some other way: with the same verdict, if there was one.
  const std::optional<std::pair<std::string, Symptom>>& other_failure() const {
    return other_failure_;
  }

  /// From an input that is known to fail, unless it is not valid.
  void start_from(const std::string& input, const std::stop_token& stop);

  /// Up to `count` fresh inputs of at most `most_bytes`, until one fails.
  void sweep(std::size_t count, std::size_t most_bytes, const std::stop_token& stop);

  /// Fresh inputs of every size, most of them made as the tests are, until one fails. Each
  /// round has one like each test.
  void roam(const Test* failed, std::size_t rounds, const std::stop_token& stop);

  /// Only a description or a validator can say whether a changed input is valid.
  bool can_shrink() const {
    const Problem& problem = input_runner_.tests().problem();
    return description_ != nullptr || (!problem.validators.empty() && !problem.lacks_a_validator);
  }

  void shrink(const std::stop_token& stop);

  /// Tries other starting points, until about `runs` in a row have found nothing shorter.
  void polish(int runs, const std::stop_token& stop);

 private:
  using Draw = std::function<std::optional<std::string>(std::size_t, const std::stop_token&)>;

  struct Hit {
    std::size_t index;
    input::Intricacy input;
  };

  /// The first of the candidates from `first` up to `last` that is valid, is simpler than `bound`
  /// and fails.
  std::optional<Hit> first_failing(std::size_t first, std::size_t last, const Draw& draw,
                                   const input::Intricacy* bound, const std::stop_token& stop);

  /// Likewise, where the candidates are so small that it pays to run them in batches.
  std::optional<Hit> first_failing_small(std::size_t first, std::size_t last, const Draw& draw,
                                         const input::Intricacy* bound,
                                         const std::stop_token& stop);
  std::optional<input::Intricacy> candidate_of(std::optional<std::string> text,
                                               const input::Intricacy* bound) const;
  bool has_fresh() const { return fresh_.exist() && input_runner_.rules().makes_inputs(); }

  /// About as short as a valid input can be.
  std::size_t least_bytes() const;

  std::optional<std::string> drawn(const std::function<std::optional<Blob>()>& make);
  bool fails(const std::string& input, const std::stop_token& stop);
  void descend(input::Intricacy current, const std::stop_token& stop);
  void record(const input::Intricacy& failing);
  std::optional<Hit> next_fresh(std::size_t count, std::size_t most_bytes,
                                const std::stop_token& stop);

  InputRunner& input_runner_;
  const input::Description* description_;
  FreshInputs fresh_;
  int jobs_;
  std::mutex mutex_;
  std::optional<Symptom> wanted_;
  std::optional<std::pair<std::string, Symptom>> other_failure_;
  std::vector<input::Intricacy> found_;
  std::size_t next_fresh_ = 0;
};

}  // namespace grader
