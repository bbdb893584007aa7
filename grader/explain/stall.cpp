#include "explain/stall.hpp"

namespace grader {
namespace {

/// So small that no method, however slow, should need much for it.
bool is_tiny(const Failing& failing, const Problem& problem) {
  const auto measure = input::intricacy_of(problem.description.get(), failing.data.input.text());
  if (longest_digit_run(measure->text) > 6) return false;
  if (failing.is_simplest) return measure->bytes <= 48;
  return measure->bytes <= 36 &&
         (problem.description ? measure->weight <= 20 : longest_digit_run(measure->text) <= 1);
}

/// Reading past the end of an input fails at once, so a program that waits for more spins. It shows
/// itself by ending when more follows: a usual closing line, or the same again.
bool ends_given_more(const Failing& failing, const Program& program, Prober& prober,
                     const std::stop_token& stop) {
  const Problem& problem = prober.tests().problem();
  if (problem.signature || problem.interactor) return false;
  RunLimits limits = prober.limits();
  limits.cpu = std::min<Duration>(limits.cpu / 8, std::chrono::milliseconds(300));
  const std::string input = failing.data.input.text();
  for (const char* line : {"0 0 0 0\n", "-1\n", "1\n", "end\nexit\nquit\n.\n"}) {
    std::string more = input;
    for (int i = 0; i < 100; ++i) more += line;
    const RunResult result =
        run_on(prober.tests(), program, {Blob::of(more), Blob::of("")}, limits, {}, stop);
    if (result.outcome == Outcome::finished) return true;
  }
  return false;
}

}  // namespace

std::optional<Message> cause_of_stall(const Failing& failing, const Program& program,
                                      Prober& prober, const std::stop_token& stop) {
  const TestResult& result = failing.trial.result;
  if (failing.trial.failure->outcome == Outcome::wall && prober.tests().problem().interactor) {
    return tr(
        "The program waits for input that does not come. Flush after each line, and read only "
        "what the interactor sends.",
        "프로그램이 오지 않는 입력을 기다립니다. 한 줄마다 flush하고, 인터랙터가 보내는 것만 "
        "읽으세요.");
  }
  if (failing.trial.failure->outcome == Outcome::wall) {
    return tr("The program is not computing: it sleeps, or waits for something that never comes.",
              "프로그램이 계산하지 않고 잠들어 있거나, 오지 않는 것을 기다립니다.");
  }
  if (ends_given_more(failing, program, prober, stop)) {
    return tr(
        "The program waits for more input than there is: it ends only if more follows. Stop "
        "reading at the end of the input.",
        "프로그램이 주어진 것보다 많은 입력을 기다립니다. 입력을 덧붙여야만 끝납니다. 입력의 "
        "끝에서 읽기를 멈추세요.");
  }
  if (!is_tiny(failing, prober.tests().problem())) return std::nullopt;
  if (result.verdict == Verdict::ole) {
    return tr("The program prints without end even on this tiny input.",
              "이렇게 작은 입력에서도 출력이 끝나지 않습니다.");
  }
  if (result.verdict == Verdict::mle) {
    return tr(
        "Memory runs out even on this tiny input. Look for fixed arrays that are too large, or "
        "a loop that never stops adding.",
        "이렇게 작은 입력에서도 메모리가 모자랍니다. 너무 큰 고정 배열이나 끝없이 원소를 "
        "추가하는 반복문을 찾아보세요.");
  }
  return tr(
      "The program was still running after {} on this tiny input, so it probably never ends. "
      "Look for a loop that makes no progress.",
      "이렇게 작은 입력에서 {} 동안 끝나지 않았으니 무한 루프일 가능성이 큽니다. 진행되지 "
      "않는 반복문을 찾아보세요.",
      to_string(std::chrono::floor<std::chrono::duration<std::int64_t, std::deci>>(result.time)));
}

}  // namespace grader
