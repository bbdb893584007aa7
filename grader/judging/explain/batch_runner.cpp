#include "judging/explain/batch_runner.hpp"

#include "languages/family.hpp"
#include "languages/results.hpp"

namespace grader {

BatchRunner::BatchRunner(TestSet& tests, const Submission& submission, const Language& language)
    : tests_(tests), submission_(submission), language_(language) {
  const Repairing* repairing = family_of(language).repairing;
  is_worth_using_ = repairing != nullptr && repairing->starts_slowly;
}

bool BatchRunner::build(const std::stop_token& stop) {
  if (const auto subject = repair::Subject::of(tests_, submission_, stop))
    program_ = repair::build_in_harness(*subject, subject->file().text, {}, stop).program;
  if (program_) program_->recipe.language = &language_;
  return program_.has_value();
}

std::vector<std::optional<std::string>> BatchRunner::run(const Strings& inputs, Duration time,
                                                         const std::stop_token& stop) {
  std::vector<std::optional<std::string>> outputs;
  std::vector<repair::Job> jobs;
  for (const std::string& input : inputs) jobs.push_back({.input = &input});
  try {
    if (program_ || build(stop)) {
      for (const auto& result : repair::run_jobs_once(tests_, *program_, jobs, time, stop))
        outputs.push_back(result.has_finished() ? std::optional(result.output) : std::nullopt);
    }
  } catch (const Error& error) {
    tests_.workshop().log().trace(error.what());
  }
  outputs.resize(inputs.size());
  if (std::ranges::count(outputs, std::optional<std::string>()) == std::ssize(inputs))
    is_worth_using_ = false;
  return outputs;
}

std::optional<Trial> BatchRunner::judge(const std::string& output, const TestData& data,
                                        const std::stop_token& stop) {
  constexpr int enough_agreements = 2;
  if (!is_worth_using_) return std::nullopt;
  Trial trial;
  trial.result.verdict = Verdict::ac;
  if (repair::is_accepted(tests_, program_->recipe, data, output, stop)) return trial;
  if (agreements_ < enough_agreements) return std::nullopt;
  trial.result.verdict = Verdict::wa;
  trial.failure.emplace().output = function_result(Blob::of(output), data.answer, program_->recipe);
  return trial;
}

void BatchRunner::compare(const std::string& output, const TestData& data, const Trial& real) {
  if (real.result.verdict == Verdict::wa &&
      real.failure->output.text() ==
          function_result(Blob::of(output), data.answer, program_->recipe).text()) {
    ++agreements_;
  } else {
    is_worth_using_ = false;
  }
}

}  // namespace grader
