#pragma once

#include "problems/model/problem.hpp"

namespace grader {

/// Its checkers and interactor, and the programs that write its tests. One may come up many times.
std::vector<const Tool*> needed_for_verdicts(const Problem& problem);

/// Drops a package's validators in languages that `config` lacks, and says so in `skipped`. Throws
/// InputError if a program that verdicts depend on is in such a language, or lacks testlib.h.
void fit_to(const Config& config, Problem& problem);

/// The problem's own account of a submission at `path`, if that is one of its examples.
const ExampleSubmission* example_at(const fs::path& path, const Problem& problem);

}  // namespace grader
