#include "judging/explain/trace.hpp"

#include "languages/family.hpp"
#include "support/base/display.hpp"

namespace grader {

Place to_blame(const std::vector<Place>& stack, bool overflowed) {
  if (!overflowed) return stack.front();
  const auto count = [&](Place place) { return std::count(stack.begin(), stack.end(), place); };
  return *std::max_element(stack.begin(), stack.end(),
                           [&](Place a, Place b) { return count(a) < count(b); });
}

Crash placed(Crash crash, Place place) {
  crash.file = printable(place.file->own_name());
  crash.line = place.line;
  crash.source = printable(shorten(trim(split_lines(place.file->text).at(place.line - 1)), 200));
  return crash;
}

std::optional<Crash> exception_in(std::string_view errors, const Submission& submission) {
  const auto read_trace = family_of(*submission.language).hints.read_trace;
  if (read_trace == nullptr) return std::nullopt;
  Trace trace = read_trace(split_lines(errors), submission);
  std::erase_if(trace.stack, [](Place place) { return place.file->provided; });
  if (trace.stack.empty()) return std::nullopt;
  const std::string said = printable(shorten(trim(trace.heading), 300));
  const std::string kind = trace.kind.empty() ? said.substr(0, said.find(':')) : trace.kind;
  const bool overflowed = contains_any(errors, submission.language->stack_overflow);
  return placed({.kind = kind, .message = verbatim(said), .is_exception = true},
                to_blame(trace.stack, overflowed));
}

}  // namespace grader
