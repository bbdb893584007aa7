#include "languages/python/hints.hpp"

namespace grader::python {
namespace {

std::vector<Cause> usual_causes() {
  return {
      {{"Missing parentheses in call to print"},
       tr("This is Python 2. Python 3 writes print(x).",
          "Python 2 문법입니다. Python 3에서는 print(x)로 씁니다.")},
      {{"TabError", "unindent does not match"},
       tr("The indentation is uneven. Use four spaces a level, and no tabs.",
          "들여쓰기가 고르지 않습니다. 탭 없이 단계마다 공백 네 칸을 쓰세요.")},
      {{"return outside function"},
       tr("A `return` must be indented within a function. To end the program, call sys.exit().",
          "`return`은 함수 안에 들여 써야 합니다. 프로그램을 끝내려면 sys.exit()를 호출하세요.")}};
}

Trace read_trace(Lines lines, const Submission& submission) {
  lines = from_last(lines, [](auto line) { return line.ends_with("(most recent call last):"); });
  if (lines.empty()) return {};
  const auto end = std::find_if(lines.begin() + 1, lines.end(), [](std::string_view line) {
    return !line.starts_with(' ') && line != "…" && !line.empty();
  });
  if (end == lines.end()) return {};
  Trace trace{*end, places_in({lines.begin(), end}, submission, "\", line ")};
  std::reverse(trace.stack.begin(), trace.stack.end());
  return trace;
}

Mend deeper_recursion() {
  return {
      .text = "__import__('sys').setrecursionlimit(10**6)\n",
      .advice =
          tr("Python stops recursion at a depth of 1,000, and yours ends if it may go deeper. Call "
             "sys.setrecursionlimit(10**6) first.",
             "Python은 재귀 깊이를 1,000으로 제한하는데, 이 재귀는 더 깊이 들어가면 끝납니다. 먼저 "
             "sys.setrecursionlimit(10**6)을 호출하세요.")};
}

}  // namespace

Explaining hints() {
  return {
      .usual_causes = usual_causes, .read_trace = read_trace, .deeper_recursion = deeper_recursion};
}

}  // namespace grader::python
