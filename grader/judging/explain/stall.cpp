#include "judging/explain/stall.hpp"

#include "judging/explain/counterexample.hpp"

namespace grader {
namespace {

/// So small that no method, however slow, should need much for it.
bool is_tiny(const FailingInput& failing, const Problem& problem) {
  const auto measure = input::intricacy_of(problem.description.get(), failing.data.input.text());
  if (longest_digit_run(measure->text) > 6) return false;
  if (failing.is_simplest) return measure->bytes <= 48;
  return measure->bytes <= 36 &&
         (problem.description ? measure->weight <= 20 : longest_digit_run(measure->text) <= 1);
}

/// Reading past the end of an input fails at once, so a program that waits for more spins. It shows
/// itself by ending when more follows: a usual closing line, or the same again.
bool ends_given_more(const FailingInput& failing, const Program& program, InputRunner& input_runner,
                     const std::stop_token& stop) {
  const Problem& problem = input_runner.tests().problem();
  if (problem.is_function() || problem.is_interactive()) return false;
  RunLimits limits = input_runner.limits();
  limits.cpu = std::min<Duration>(limits.cpu / 8, std::chrono::milliseconds(300));
  const std::string input = failing.data.input.text();
  for (const char* line : {"0 0 0 0\n", "-1\n", "1\n", "end\nexit\nquit\n.\n"}) {
    std::string more = input;
    for (int i = 0; i < 100; ++i) more += line;
    const RunResult result =
        run_on(input_runner.tests(), program, {Blob::of(more), Blob::of("")}, limits, {}, stop);
    if (result.outcome == Outcome::finished) return true;
  }
  return false;
}

}  // namespace

std::optional<Message> cause_of_stall(const FailingInput& failing, const Program& program,
                                      InputRunner& input_runner, const std::stop_token& stop) {
  const TestResult& result = failing.trial.result;
  if (failing.trial.failure->outcome == Outcome::wall) {
    const Message idle = tr("The program is mostly not computing: it sleeps or waits.");
    if (!input_runner.tests().problem().is_interactive()) return idle;
    return idle + tr(" The interactor can answer a line only once it is flushed.");
  }
  if (ends_given_more(failing, program, input_runner, stop)) {
    return tr(
        "The program waits for more input than there is: it ends only if more follows. Stop "
        "reading at the end of the input.");
  }
  if (!is_tiny(failing, input_runner.tests().problem())) return std::nullopt;
  if (result.verdict == Verdict::ole) {
    return tr("The program prints more than the limit even on this tiny input.");
  }
  if (result.verdict == Verdict::mle) {
    return tr("Memory runs out even on this tiny input.");
  }
  const std::string time =
      to_string(std::chrono::floor<std::chrono::duration<std::int64_t, std::deci>>(result.time));
  return tr(
      "The program was still running after {} on this tiny input. It never ends, or does "
      "too much work even for so small an input.",
      time);
}

std::optional<Message> endless_output_note(const FailingInput& failing) {
  constexpr std::size_t shown = 6;
  const Failure& failure = *failing.trial.failure;
  if (!runs_on(failing.trial.result.verdict) || failure.interactive || failure.actual.complete ||
      !failure.expected.complete)
    return std::nullopt;
  Strings lines;
  for (const std::string_view line : split_lines(failure.actual.text)) {
    if (lines.size() < shown) lines.push_back(cited(line));
  }
  return tr(
      "Until it was stopped, the program printed far more than the answer. Its lines begin {}.",
      join(lines, ", "));
}

}  // namespace grader
