#pragma once

// Each function returns one JSON document with `"schema": 1`, ending in a line feed.

#include "reports/views.hpp"

namespace grader {

std::string to_json(const Result& result, Locale locale);
std::string to_json(const RunView& run, Locale locale);
std::string to_json(const ProblemView& problem, Locale locale);
std::string to_json(const std::vector<ProblemView>& problems, Locale locale);
std::string to_json(const DescriptionView& view, Locale locale);
std::string to_json(const CacheView& cache, Locale locale);
std::string to_json(const DoctorView& doctor, Locale locale);
std::string to_json(const VerifyView& view, Locale locale);
std::string to_json(const Strengthening& result, Locale locale);
std::string to_json(const Written& written, Locale locale);
std::string to_json(const std::vector<InputView>& inputs, Locale locale);

/// A document with one more field.
std::string json_field(const std::string& name, const std::string& text);

}  // namespace grader
