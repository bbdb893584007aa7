#include "languages/python/hints.hpp"

#include "languages/python/mistakes.hpp"

namespace grader::python {
namespace {

std::vector<Cause> usual_causes() {
  return {
      {{"Missing parentheses in call to print"}, tr("This is Python 2. Python 3 writes print(x).")},
      {{"TabError", "unindent does not match"},
       tr("The indentation is uneven. Use four spaces a level, and no tabs.")},
      {{"return outside function"},
       tr("A `return` must be indented within a function. To end the program, call sys.exit().")}};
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

}  // namespace

Explaining hints() {
  return {.usual_causes = usual_causes,
          .read_trace = read_trace,
          .rules = mistakes::python_rules,
          .most_changes = 20};
}

}  // namespace grader::python
