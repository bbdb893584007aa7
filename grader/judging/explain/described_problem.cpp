#include "judging/explain/described_problem.hpp"

#include "judging/explain/budget.hpp"
#include "judging/judge/prepare.hpp"
#include "judging/judge/schedule.hpp"
#include "problems/inference/infer.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/testset/test_file.hpp"

namespace grader {
namespace {

/// A learner who corrects a description may well get it wrong.
void warn_of_misfit(TestSet& tests, const std::stop_token& stop) {
  const input::Description& description = *tests.problem().description;
  const Test* misfit = first_misfit(tests, description, stop);
  if (misfit == nullptr) return;
  const std::string text = tidied_input(tests.input_of(*misfit, stop).text());
  tests.workshop().log().warn(tr("the description of the input does not fit the test {}: {}",
                                 misfit->name,
                                 input::validate(description, text).violation->message()));
}

}  // namespace

void DescribedProblem::infer(const std::stop_token& stop) {
  TestSet tests(original_, workshop_);
  if (original_.description) {
    described_ = original_;
    if (original_.origin.lacks_official_tests) warn_of_misfit(tests, stop);
    return;
  }
  if (original_.is_interactive() || original_.conventions.passes > 1) return;
  // Inference compiles the validator in a way of its own, and each build takes seconds.
  run_in_order(has_validator() ? 2 : 1, 2, stop, [&](std::size_t i, const std::stop_token& own) {
    if (i == 0) inferred_ = infer_input(tests, own);
    if (i == 1) prepare_for_search(tests, 1, own);
    return i == 1 || inferred_.has_value();
  });
  if (inferred_) described_.emplace(original_).description = inferred_->description;
}

Problem* DescribedProblem::find(const std::stop_token& stop) {
  if (!std::exchange(has_looked_, true)) {
    // What a validator tells is cached, and may decide the verdict.
    Budget budget(std::chrono::seconds(has_validator() ? 300 : 40), &workshop_.sandbox(), stop);
    budget.needed_step(1, [&](const auto& own) { infer(own); });
    ran_out_of_time_ = !described_ && !budget.complete();
  }
  return described_ ? &*described_ : nullptr;
}

}  // namespace grader
