#pragma once

// What a marker's entries come to on a line of the rubric.

#include "course/grading/assignment.hpp"
#include "server/store/markings.hpp"

namespace grader::server {

/// Of a line, or of someone's work. A later one needs a marker more.
enum class MarkingState {
  nothing,  ///< was handed in
  marked,
  unmarked,
  changed,  ///< since it was marked: another submission counts, or the line has fewer points
};

inline NameTable<MarkingState> name_table(MarkingState) {
  using enum MarkingState;
  return {{nothing, "nothing"}, {marked, "marked"}, {unmarked, "unmarked"}, {changed, "changed"}};
}

/// What the database calls it.
std::string key_of(const RubricLine& line);

/// By name or key. Null if there is none.
const RubricLine* find_rubric_line(const Assignment& rules, const std::string& name);

/// Each reusable comment once, however many places it is in.
std::vector<const MarkerComment*> deductions_of(const RubricLine& line, const Marking& marking);

/// Before the late rule, and whether or not the line is marked.
Points earned_on(const RubricLine& line, const Marking& marking);

/// `counting` are the submissions that count now.
MarkingState state_of_line(const RubricLine& line, const Marking& marking,
                           const std::set<Id>& counting);

}  // namespace grader::server
