#pragma once

#include "reports/page.hpp"
#include "reports/views.hpp"

namespace grader {

/// If a search for a failing input follows, passing the tests is not called Accepted.
enum class AfterTests { nothing, search };

std::string verdict_text(const Result& result, TextStyle style,
                         AfterTests after = AfterTests::nothing);

/// What follows that. With `data`, a test that failed is shown where no counterexample is.
std::string details_text(const Result& result, TextStyle style, bool data);

/// What follows the details: the suspects, the values and the fix. Empty if there are none.
std::string diagnosis_text(const Result& result, const TextStyle& style);

/// Such as `5/10`, for a unit test.
std::string points_text(const TestResult& test);

void add_notes(Page& page, const std::vector<Message>& notes);

/// What had been found out when judging was interrupted.
std::string interruption_text(const std::vector<TestResult>& tests, TextStyle style);

/// One line, without its end and at most `columns` wide, for tests that are still running.
std::string progress_text(const std::vector<TestResult>& tests, TextStyle style,
                          std::size_t columns);

/// All but the program's own output, which the caller passes on as it is.
std::string to_text(const RunView& run, TextStyle style);

std::string to_text(const ProblemView& view, TextStyle style);
std::string to_text(const std::vector<ProblemView>& problems, TextStyle style);
std::string to_text(const CacheView& cache, TextStyle style);
std::string to_text(const DoctorView& doctor, TextStyle style);
std::string to_text(const Verification& report, TextStyle style);

/// Only the closing summary: each problem is printed as soon as it is done.
std::string to_text(const VerifyView& view, TextStyle style);

std::string to_text(const Strengthening& result, TextStyle style);
std::string to_text(const Written& written, TextStyle style);
std::string to_text(const std::vector<InputView>& inputs, TextStyle style);

}  // namespace grader
