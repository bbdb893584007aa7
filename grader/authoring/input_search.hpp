#pragma once

#include <set>

#include "authoring/mutants.hpp"
#include "problems/testset/fresh_inputs.hpp"

namespace grader {

/// Searches for valid inputs on which surviving mutants fail. All see the same inputs in the same
/// order, from tiny upward, and get equal shares of time. How far each has come is kept in the
/// cache.
class InputSearch {
 public:
  /// With `most_inputs`, a mutant that passes so many more is left alone.
  InputSearch(TestSuite& suite, Population& population, std::size_t most_inputs);

  /// Whether the problem has a description, or a generator that takes a seed.
  bool has_inputs() const { return inputs_.exist(); }

  /// Ends when no survivor is left to try. Throws Cancelled if `work.stop` comes first.
  void run(const Work& work);

  const std::vector<TestData>& killers() const { return killers_; }

 private:
  struct Case {
    std::string input;
    std::string answer;
  };

  std::optional<TestData> data_at(std::size_t index, const std::stop_token& stop);
  std::optional<Case> make_case(std::size_t index, const std::stop_token& stop);
  std::string progress_key(const Mutant& mutant) const;
  Mutant* take_turn();
  void pursue(Mutant& mutant, const std::stop_token& stop);
  bool kills(const TestData& data, Mutant& mutant, TestRunner& runner, const std::stop_token& stop);

  TestSuite& suite_;
  Population& population_;
  std::size_t most_inputs_;
  FreshInputs inputs_;
  std::mutex mutex_;
  std::map<std::size_t, std::optional<Case>>
      cases_;  ///< empty where the input is invalid or a repeat
  std::set<std::string> seen_;
  std::size_t bytes_kept_ = 0;
  std::set<const Mutant*> busy_;
  std::set<const Original*> discredited_;
  std::vector<TestData> killers_;
  std::map<const Mutant*, std::size_t> killers_tried_;
};

}  // namespace grader
