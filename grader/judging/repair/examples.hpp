#pragma once

#include <deque>

#include "judging/explain/input_runner.hpp"
#include "judging/variants/batch.hpp"
#include "problems/testset/fresh_inputs.hpp"

namespace grader::repair {

/// An input that a report may show, with its answer.
struct Example {
  std::string input;
  std::string answer;
  const TestRules* rules = nullptr;
  bool is_fresh = false;
  std::int64_t step_limit = 0;

  TestData data() const { return {Blob::of(input), Blob::of(answer), rules}; }
  Job job(std::size_t variant) const { return {variant, &input, step_limit}; }
};

/// All that a search learns from: the counterexample, the revealed tests and fresh inputs.
class Examples {
 public:
  /// The first is the failing input that the result shows, if that is small enough.
  Examples(InputRunner& runner, const Program& program, const Result& result, int jobs,
           const std::stop_token& stop);

  std::deque<Example>& all() { return all_; }
  bool starts_with_shown() const { return starts_with_shown_; }
  /// That input, however large it is.
  const std::optional<TestData>& shown() const { return shown_; }

  bool has_fresh() const { return has_fresh_; }

  /// Goes on with the series of fresh inputs, up to that many draws. It keeps what it has found if
  /// it is stopped.
  void draw(std::size_t count, const std::stop_token& stop);

  /// Inputs of any size that no search has seen. Empty where there is none.
  std::optional<TestData> unseen(std::size_t index, const std::stop_token& stop);

  /// 1 if the problem accepts that run. Otherwise it is less, and higher the nearer the output is.
  /// Safe to call from several threads.
  double score(const Example& example, const JobResult& run, const std::stop_token& stop);

  /// For the fresh examples that come from now on.
  std::int64_t usual_step_limit = 0;

 private:
  bool add(Example example);
  std::optional<TestData> answered(const std::function<std::optional<Blob>()>& make,
                                   const std::stop_token& stop);
  double judge_output(const Example& example, const std::string& output,
                      const std::stop_token& stop);

  InputRunner& runner_;
  TestSet& tests_;
  const Program& program_;
  FreshInputs fresh_;
  int jobs_;
  bool has_fresh_;
  std::optional<TestData> shown_;
  bool starts_with_shown_ = false;
  std::size_t drawn_ = 0;
  std::deque<Example> all_;
  std::set<std::string_view> inputs_;
  std::mutex mutex_;
  std::map<std::pair<const Example*, std::size_t>, double> scores_;  ///< by the output's hash
};

}  // namespace grader::repair
