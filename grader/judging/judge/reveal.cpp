#include "judging/judge/reveal.hpp"
#include "judging/judge/leaks.hpp"

namespace grader {

bool is_revealed(const Test& test, Reveal level) {
  return level == Reveal::everything || (test.sample && level != Reveal::verdict);
}

std::string numbered_name(std::size_t position) {
  return fmt::format("#{}", position + 1);
}

TestResult not_run(const Test& test, std::size_t position, Reveal level) {
  TestResult result{test.name, Verdict::skipped, {}, {}, {}};
  conceal(result, test, position, level);
  return result;
}

void conceal(TestResult& result, const Test& test, std::size_t position, Reveal level) {
  if (is_revealed(test, level)) return;
  if (!test.sample) result.name = numbered_name(position);
  // Even an exit code is the program's to choose, and a checker that fails may quote the answer.
  result.message =
      result.verdict == Verdict::rte && tells_of_leak(result.message) ? leak_heading() : Message{};
  result.remark.clear();
  if (result.verdict != Verdict::je) return;
  result.message =
      tr("The problem or the judge failed on a hidden test; --reveal everything shows how.");
}

const Test* failed_test(const Problem& problem, const Result& result) {
  if (!result.failed_test) return nullptr;
  const std::string& name = result.tests[*result.failed_test].name;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    if (name == not_run(problem.tests[i], i, problem.reveal).name) return &problem.tests[i];
  }
  return nullptr;
}

}  // namespace grader
