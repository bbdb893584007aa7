#pragma once

#include "authoring/mutation.hpp"
#include "authoring/test_suite.hpp"

namespace grader {

/// Compiles many mutants of a solution's first file at once, as the search for a fix does, and runs
/// them on the small tests. Calls `killed` with the index of each that fails one, from any thread.
/// It says nothing of the others, and does nothing for a language that has no syntax trees.
void screen_mutants(TestSuite& suite, const Submission& solution,
                    const std::vector<Mutation>& mutations, const Work& work,
                    const std::function<void(std::size_t)>& killed);

}  // namespace grader
