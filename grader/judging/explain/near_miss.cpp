#include "judging/explain/near_miss.hpp"

#include "judging/explain/chatter.hpp"

namespace grader {
namespace {

std::optional<Message> chatter_note(ClaimTester& tester, const std::vector<Chatter>& chatter,
                                    const Program& program) {
  Strings places;
  for (const Chatter& each : chatter) places.push_back(cited(each.text) + " (" + each.place + ")");
  const Message note =
      tr("The right answer is there, but so is {}. Remove prompts, labels and debug lines, or "
         "print them to standard error.",
         join(places, ", "));
  return tester.confirmed(
      note, program, [&](const auto& data, const Trial& trial, const auto& stop) {
        if (!trial.failure) return !is_in(chatter, data.answer.text());
        return trial.result.verdict == Verdict::wa &&
               tester.is_right(data, Blob::of(without(chatter, trial.failure->output.text())),
                               stop);
      });
}

}  // namespace

std::optional<Message> near_miss(ClaimTester& tester, const Submission& submission,
                                 const Program& program) {
  using enum Mismatch::Kind;
  const FailingInput& shown = tester.shown();
  InputRunner& input_runner = tester.input_runner();
  if (shown.trial.result.verdict != Verdict::wa) return std::nullopt;
  const auto mismatch = mismatch_in(input_runner.tests(), shown.data, *shown.trial.failure);
  if (!mismatch || mismatch->kind == value) return std::nullopt;
  if (mismatch->kind == nothing) return mismatch->fact;  // which claims no more than was seen
  const auto agrees = [&](const Symptom& seen) {
    return seen.verdict == Verdict::ac || seen.verdict == Verdict::skipped ||
           seen.verdict == Verdict::tle || seen.admits({Verdict::wa, mismatch->kind});
  };
  if ((mismatch->kind == extra || mismatch->kind == wording) && tester.is_thorough()) {
    for (const auto& chatter :
         chatter_in(submission, shown.data.answer.text(), shown.trial.failure->output.text())) {
      if (auto note = chatter_note(tester, chatter, program)) return note;
    }
  }
  if (mismatch->fact.empty() || !std::ranges::all_of(input_runner.symptoms(), agrees))
    return std::nullopt;
  return tester.confirmed(mismatch->fact, program,
                          [&](const auto& data, const auto& trial, const auto&) {
                            return agrees(input_runner.symptom_of(data, trial));
                          });
}

std::optional<Message> right_but_failed(ClaimTester& tester, const Program& program, bool crashed) {
  const Trial& shown = tester.shown().trial;
  const Failure& failure = *shown.failure;
  if (failure.outcome != Outcome::failed || failure.interactive || failure.output.size() == 0)
    return std::nullopt;
  const bool is_tidy = !crashed && chose_exit_code(shown);
  const Message note =
      is_tidy ? tr("The answer is right, but the program must also end well, with exit code 0.")
              : tr("The program prints the right answer, and crashes after that.");
  return tester.confirmed(
      note, program, [&](const auto& data, const Trial& trial, const auto& stop) {
        return !trial.failure || tester.is_right(data, trial.failure->output, stop);
      });
}

}  // namespace grader
