#pragma once

#include "problems/import/imported_problem.hpp"
#include "problems/import/page.hpp"

namespace grader {

/// The inputs and outputs of a whole program, under labels such as `예제 입력 1` or `Sample
/// Output`. Throws InputError if an input has no output.
std::vector<ImportedSample> program_samples(const StatementPage& page);

/// In lower case, without its marks, its number and the word of a button that copies it.
std::string label_of(std::string_view text);

/// Whether it is a heading such as `입출력 예` or `Examples`.
bool announces_examples(const Passage& passage);

}  // namespace grader
