#pragma once

// What a marker wrote in the overrides of the rubric, and of lines of code.

#include "course/grading/attempts.hpp"
#include "course/grading/class_report.hpp"

namespace grader {

/// Fills the grade's rubric, and its comments on lines of code. The rows of a team's member count
/// for the team. Throws InputError if a student has two scores for one line.
void mark_rubric(const Case& student, const Assignment& assignment, Grade& grade);

/// Gives each comment its line of code. One on a line that was not graded gets a note in `notes`.
void quote_lines(Grade& grade, const Download& download, std::vector<Message>& notes);

}  // namespace grader
