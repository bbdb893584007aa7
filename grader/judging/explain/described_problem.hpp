#pragma once

#include "problems/model/inferred_input.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// A problem, and a copy of it that has a description of its input: its own, or else one that is
/// inferred when it is first needed.
class DescribedProblem {
 public:
  DescribedProblem(const Problem& problem, Workshop& workshop)
      : original_(problem), workshop_(workshop) {}

  const Problem& original() const { return original_; }
  Workshop& workshop() const { return workshop_; }

  /// The copy, or null if nothing can be inferred. Throws only Cancelled.
  Problem* find(const std::stop_token& stop);

  /// Whether `find` gave up for that reason.
  bool ran_out_of_time() const { return ran_out_of_time_; }

  /// Whether the problem's own programs say which inputs are valid.
  bool has_validator() const {
    return !original_.validators.empty() && !original_.lacks_a_validator;
  }

  // These tell of the description that `find` has returned.

  const std::optional<InferredInput>& inferred() const { return inferred_; }
  bool knows_sizes() const {
    return !inferred_ || inferred_->has_stated_bounds || inferred_->has_stated_sizes;
  }

  /// Whether only the inferred description vouches for the inputs that it makes.
  bool is_unchecked() const { return inferred_ && !has_validator(); }

  /// The statement's rules that such inputs may break. Those that promise an answer come first.
  Strings rules_left_out() const;

  /// Whether one of them says that every input has an answer.
  bool promises_answer() const;

 private:
  void infer(const std::stop_token& stop);

  const Problem& original_;
  Workshop& workshop_;
  bool has_looked_ = false;
  bool ran_out_of_time_ = false;
  std::optional<InferredInput> inferred_;
  std::optional<Problem> described_;
};

}  // namespace grader
