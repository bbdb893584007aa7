#pragma once

#include "judging/explain/budget.hpp"
#include "judging/explain/input_runner.hpp"

namespace grader {

/// A search among the inputs of the learner's own generator. That gets a seed as its argument, but
/// may ignore it, so no input is ever made again or taken from the cache.
class OwnGenerator {
 public:
  /// Throws InputError if it does not compile.
  OwnGenerator(const fs::path& file, Workshop& workshop, const std::stop_token& stop);

  /// Until an input fails, the budget ends, or no more new inputs come. After a failure it goes on
  /// briefly, for a shorter one and to see more of what inputs are like.
  void search(InputRunner& runner, const Budget& budget, int jobs);

  const std::optional<std::string>& failing() const { return failing_; }

  /// Some of what it made, tidied.
  const Strings& examples() const { return examples_; }

  /// What went wrong with it.
  std::vector<Message> notes() const;

 private:
  std::optional<std::string> make(int seed, TestSet& tests, const std::stop_token& stop);
  void try_seed(int seed, InputRunner& runner, const std::stop_token& stop);
  void repeat_until(const std::function<bool()>& is_done, InputRunner& runner, int jobs,
                    const std::stop_token& stop);

  std::string name_;
  Program program_;
  int last_seed_ = 0;
  std::mutex mutex_;
  std::size_t made_ = 0;
  std::set<std::string> digests_;
  Strings examples_;
  std::size_t example_bytes_ = 0;
  std::optional<std::string> failing_;
  std::optional<Message> fault_;
};

}  // namespace grader
