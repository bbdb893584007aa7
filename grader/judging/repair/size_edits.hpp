#pragma once

#include "judging/variants/batch.hpp"
#include "judging/variants/variables.hpp"

namespace grader::repair {

/// For a program that fails only on an input too large for the harness: the sources with one wider
/// type or one larger array that pass it. Each needs a build of its own, so only the likeliest are
/// tried, first those for the variables on `line`. It ends once `accept` has returned true.
void try_larger_sizes(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
                      const TestData& failing, int line, int jobs,
                      const std::function<bool(const std::string&)>& accept,
                      const std::stop_token& stop);

}  // namespace grader::repair
