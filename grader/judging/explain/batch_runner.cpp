#include "judging/explain/batch_runner.hpp"

#include "judging/variants/batch.hpp"
#include "languages/family.hpp"
#include "languages/results.hpp"

namespace grader {

BatchRunner::BatchRunner(TestSet& tests, const Program& program)
    : tests_(tests),
      recipe_(program.recipe),
      quick_language_(quickly_started(*recipe_.language)),
      is_worth_using_(repair::has_harness(tests.problem(), quick_language_) &&
                      family_of(quick_language_).repairing->starts_slowly) {}

void BatchRunner::run_ahead(Strings inputs, const std::stop_token& stop) {
  constexpr std::chrono::seconds time(1);
  std::erase_if(inputs, [&](const std::string& input) {
    return input.size() > repair::largest_input || !outputs_.emplace(input, std::nullopt).second;
  });
  if (inputs.size() < 2 || !is_worth_using_) return;
  std::vector<repair::Job> jobs;
  for (const std::string& input : inputs) jobs.push_back({.input = &input});
  std::vector<repair::JobResult> results;
  try {
    if (!harness_) harness_ = repair::in_harness(recipe_, tests_.workshop(), stop);
    if (harness_) {
      harness_->recipe.language = &quick_language_;
      results = repair::run_jobs_once(tests_, *harness_, jobs, time, stop);
    }
  } catch (const Error& error) {
    tests_.workshop().log().trace(error.what());
  }
  tests_.workshop().log().trace(fmt::format("a batch ran {} of {}", results.size(), jobs.size()));
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].has_finished()) outputs_[inputs[i]] = std::move(results[i].output);
  }
  is_worth_using_ = std::ranges::any_of(results, &repair::JobResult::has_finished);
}

Trial BatchRunner::glance(const TestData& data, const std::function<Trial()>& real_run,
                          const std::stop_token& stop) {
  constexpr int enough_agreements = 2;
  const auto kept = outputs_.find(data.input.read(0, repair::largest_input + 1));
  if (!is_worth_using_ || kept == outputs_.end() || !kept->second) return real_run();
  Trial trial;
  trial.result.verdict = Verdict::ac;
  if (repair::is_accepted(tests_, recipe_, data, *kept->second, stop)) return trial;
  trial.result.verdict = Verdict::wa;
  trial.failure.emplace().output = function_result(Blob::of(*kept->second), data.answer, recipe_);
  if (agreements_ >= enough_agreements) return trial;
  Trial real = real_run();
  if (real.result.verdict == Verdict::wa &&
      real.failure->output.text() == trial.failure->output.text()) {
    ++agreements_;
  } else {
    is_worth_using_ = false;
  }
  return real;
}

}  // namespace grader
