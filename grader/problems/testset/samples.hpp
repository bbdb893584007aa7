#pragma once

#include "problems/testset/test_set.hpp"

namespace grader {

struct SampleView {
  std::string name;
  std::string input;
  std::string answer;
  Strings arguments{};
  Files files{};  ///< that the program finds in its working folder, safe to print
};

/// As a statement shows them, cut short at 4 MiB. An interactive problem has none to show, since
/// there an input is the interactor's secret.
std::vector<SampleView> samples_of(const Problem& problem, Workshop& workshop,
                                   const std::stop_token& stop);

}  // namespace grader
