#pragma once

#include "problems/testset/test_set.hpp"
#include "support/base/hash.hpp"

namespace grader {

/// Adds what a problem puts into a submission or runs it with, apart from its inputs and answers.
/// A problem that has nothing of the kind adds nothing. Throws InputError for an unreadable file.
void hash_provided_parts(Hasher& hasher, const Problem& problem);

/// Equal only if the toolchain, the libraries and the harness that would run it are too.
std::string key_of_program(TestSet& tests, const Submission& submission,
                           const std::stop_token& stop);

/// The real names of the rows of a problem that a test framework runs. Empty for any other, and if
/// they cannot be listed.
Strings unit_test_names(TestSet& tests, const std::stop_token& stop);

}  // namespace grader
