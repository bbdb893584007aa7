#pragma once

// Builds a problem's programs side by side, which would otherwise be built one after another, each
// when a test first needs it. A program that fails is left for that moment to report.

#include <functional>

#include "problems/testset/test_set.hpp"

namespace grader {

/// Those that `tests` need. `first` goes on alongside, and calls them off by returning false.
void prepare_for_tests(TestSet& set, const std::vector<const Test*>& tests, int jobs,
                       const std::function<bool(const std::stop_token&)>& first,
                       const std::stop_token& stop);

/// Those that make, validate and answer new inputs.
void prepare_for_search(TestSet& set, int jobs, const std::stop_token& stop);

}  // namespace grader
