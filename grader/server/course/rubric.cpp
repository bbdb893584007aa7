#include "server/course/rubric.hpp"

#include "support/base/names.hpp"

namespace grader::server {

std::string key_of(const RubricLine& line) {
  return folded(line.name);
}

const RubricLine* find_rubric_line(const Assignment& rules, const std::string& name) {
  const std::string key = folded(name);
  for (const RubricLine& line : rules.rubric) {
    if (key_of(line) == key) return &line;
  }
  return nullptr;
}

std::vector<const MarkerComment*> deductions_of(const RubricLine& line, const Marking& marking) {
  const std::string key = key_of(line);
  std::set<Id> taken;
  std::vector<const MarkerComment*> deductions;
  for (const MarkerComment& comment : marking.comments) {
    if (comment.reusable && comment.rubric_line == key && taken.insert(*comment.reusable).second)
      deductions.push_back(&comment);
  }
  return deductions;
}

Points earned_on(const RubricLine& line, const Marking& marking) {
  std::int64_t left = marking.line(key_of(line)).hundredths.value_or(line.points.hundredths);
  for (const MarkerComment* comment : deductions_of(line, marking)) left -= comment->deduction;
  return {std::max<std::int64_t>(left, 0)};
}

MarkingState state_of_line(const RubricLine& line, const Marking& marking,
                           const std::set<Id>& counting) {
  const LineMark mark = marking.line(key_of(line));
  if (!mark.seen) return MarkingState::unmarked;
  const bool is_work_gone = counting.empty() && !mark.seen->empty();
  const bool stands = !is_work_gone && std::ranges::includes(*mark.seen, counting) &&
                      mark.hundredths.value_or(0) <= line.points.hundredths;
  return stands ? MarkingState::marked : MarkingState::changed;
}

}  // namespace grader::server
