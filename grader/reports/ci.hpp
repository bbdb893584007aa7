#pragma once

// Reports for CI services and autograders, on one student's work.

#include <map>

#include "course/grading/class_report.hpp"

namespace grader {

struct ScoredProblem {
  std::string id;
  std::optional<Result> result;  ///< empty if no program was judged
  std::optional<Points> points;  ///< empty after a judge error
  Points full;
  std::vector<Message> notes;
  std::map<std::string, std::string> paths;  ///< of its files from the working folder, by name
  bool counts_tests = false;  ///< its unit tests are worth the same, whatever the problem says

  /// Whether it has unit tests, and they ran.
  bool has_rows() const;
};

/// A unit test, with its share of the problem's points.
struct ScoredTest {
  const TestResult* test = nullptr;
  Points points;
  Points full;
};

/// Empty unless it has rows. The shares are multiples of `step` that add up to `full` and, as far
/// as the tests that passed can hold them, to `points`.
std::vector<ScoredTest> scored_tests(const ScoredProblem& problem, Points step = {1});

struct Scorecard {
  std::vector<ScoredProblem> problems;
  std::optional<Points> total;  ///< empty after a judge error
  Points full;
  std::vector<Message> notes;
  bool shows_data = true;  ///< of a test that failed, where that is revealed

  /// As `judge` prints it, with the notes.
  std::string text_of(const ScoredProblem& problem, Locale locale) const;
};

Scorecard scorecard_of(const Result& result, std::map<std::string, std::string> paths,
                       bool shows_data);

/// A student can hand in again, so here work that is held or missing gets nothing, with the reason.
/// The rubric is left out. `folder` is where the submissions were.
Scorecard scorecard_of(const Grade& grade, const ClassReport& report, const fs::path& folder);

std::string to_junit(const Scorecard& card, Locale locale);

/// Workflow commands. `token` must be unguessable.
std::string to_github(const Scorecard& card, Locale locale, const std::string& token);
std::string to_step_summary(const Scorecard& card, Locale locale);
std::string to_step_outputs(const Scorecard& card);

/// The Markdown that Classroom 50 shows to the student.
std::string to_release_body(const Scorecard& card, Locale locale);

/// `text`, wrapped so that a GitHub runner takes none of it for a command.
std::string without_commands(const std::string& text, const std::string& token);

/// After a judge error these two have no score, which their services take as the grader's failure.
std::string to_gradescope(const Scorecard& card, Locale locale);
std::string to_classroom50(const Scorecard& card, Locale locale, Moment now,
                           const std::function<std::string(const char*)>& variable);

}  // namespace grader
