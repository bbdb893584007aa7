#pragma once

// What `grade` and `similar` write.

#include "course/grading/class_report.hpp"
#include "course/similarity/similar.hpp"
#include "reports/page.hpp"

namespace grader {

std::string to_text(const ClassReport& report, TextStyle style);
std::string grades_csv(const ClassReport& report, Locale locale);
std::string class_html(const ClassReport& report, Locale locale);

/// For that student's eyes: it says nothing of any other.
std::string feedback_html(const Grade& grade, const ClassReport& report, Locale locale);

/// A piece at a time, since it holds every whole Result.
void write_json(const ClassReport& report, Locale locale, const Sink& put);

std::string to_text(const SimilarReport& report, TextStyle style);
std::string to_json(const SimilarReport& report, Locale locale);
std::string similar_html(const SimilarReport& report, Locale locale);
/// Part of a page: all that follows its heading.
std::string matches_html(const SimilarReport& report, Locale locale);

/// Why a grade has no total, or nothing.
Message standing_text(Standing standing);

/// What an instructor should look at before the grade goes out, each after its problem's id.
std::vector<Message> concerns_of(const Grade& grade, const Assignment& assignment);

/// The names of the rubric's lines that keep the grade from having a total.
Strings left_to_mark(const Grade& grade, const Assignment& assignment);

/// Its points, or `?` if it is one of those.
std::string rubric_cell(const RubricMark& mark, const Grade& grade);

/// What the late rule takes off the rubric, or nothing.
Message rubric_penalty_text(const Grade& grade);

/// `87.5`, or nothing.
std::string points_text(const std::optional<Points>& points);

/// A score of likeness, such as `93%`.
std::string percent_text(double score);

}  // namespace grader
