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

/// As in `Only one valid answer exists`, but not in `If no answer exists, return -1`.
bool is_promise_of_answer(const std::string& rule) {
  const std::string text = lower_case(rule);
  return contains_any(text, {"answer", "solution", "답", "해가", "해는", "방법"}) &&
         contains_any(text,
                      {"exist", "exactly one", "at least one", "unique", "there is", "always a",
                       "always has", "존재", "유일", "있는 경우만", "항상 있", "반드시 있"}) &&
         !contains_any(
             text, {" no ", "not exist", "-1", "empty", "없으면", "없다면", "않으면", "않는다면"});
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
  // What the inputs of tests with different arguments have in common tells nothing.
  const std::string usual = original_.usual_rules ? original_.usual_rules->run_digest() : "";
  const auto is_unusual = [&](const Test& test) { return test.rules().run_digest() != usual; };
  if (original_.usual_rules && std::ranges::any_of(original_.tests, is_unusual)) return;
  // Inference compiles the validator in a way of its own, and each build takes seconds.
  run_in_order(has_validator() ? 2 : 1, 2, stop, [&](std::size_t i, const std::stop_token& own) {
    if (i == 0) inferred_ = infer_input(tests, own);
    if (i == 1) prepare_for_search(tests, 1, own);
    return i == 1 || inferred_.has_value();
  });
  if (inferred_) described_.emplace(original_).description = inferred_->description;
}

Strings DescribedProblem::rules_left_out() const {
  Strings rules = is_unchecked() ? inferred_->rules_left_out : Strings{};
  std::ranges::stable_partition(rules, is_promise_of_answer);
  return rules;
}

bool DescribedProblem::promises_answer() const {
  return std::ranges::any_of(rules_left_out(), is_promise_of_answer);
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
