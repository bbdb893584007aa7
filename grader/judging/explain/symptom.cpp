#include "judging/explain/symptom.hpp"

#include "judging/explain/trace.hpp"

namespace grader {
namespace {

/// The words of a message up to its first number or quotation.
std::string opening_of(const std::string& message) {
  return message.substr(0, message.find_first_of("0123456789-[\"{"));
}

std::string crash_kind(const Submission& submission, const Trial& trial) {
  const std::string& errors = trial.failure->errors;
  if (const auto crash = exception_in(errors, submission))
    return crash->kind == "panic" ? opening_of(crash->message.en) : opening_of(crash->kind);
  // C++ aborts for an exception as it does for an assertion.
  const std::size_t thrown = std::min(errors.rfind("terminate called"), errors.size());
  return opening_of(trial.result.message.en) +
         errors.substr(thrown, errors.find('\n', thrown) - thrown);
}

}  // namespace

bool Symptom::admits(const Symptom& other) const {
  return verdict == other.verdict && (!mismatch || !other.mismatch || mismatch == other.mismatch) &&
         (crash.empty() || other.crash.empty() || crash == other.crash);
}

bool chose_exit_code(const Trial& trial) {
  return trial.failure && trial.failure->outcome == Outcome::failed &&
         trial.failure->exit_code != 0;
}

std::optional<Mismatch> mismatch_in(TestSet& tests, const TestData& data, const Failure& failure) {
  constexpr std::int64_t longest = 4 << 20;
  if (failure.interactive) return Mismatch{};
  if (std::max(data.answer.size(), failure.output.size()) > longest) return std::nullopt;
  const Problem& problem = tests.problem();
  return mismatch_of(data.answer.text(), failure.output.text(),
                     problem.is_function()
                         ? Comparison{Comparison::Kind::json}
                         : problem.comparison_under(tests.rules_or_usual(data.rules)));
}

Symptom symptom_of(TestSet& tests, const Submission& submission, const TestData& data,
                   const Trial& trial) {
  Symptom symptom{trial.result.verdict};
  if (symptom.verdict == Verdict::rte) symptom.crash = crash_kind(submission, trial);
  if (symptom.verdict != Verdict::wa) return symptom;
  if (const auto mismatch = mismatch_in(tests, data, *trial.failure))
    symptom.mismatch = mismatch->kind;
  return symptom;
}

}  // namespace grader
