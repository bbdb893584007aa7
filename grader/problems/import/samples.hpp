#pragma once

#include "problems/import/imported_problem.hpp"
#include "problems/import/page.hpp"

namespace grader {

struct ProgramSamples {
  std::vector<ImportedSample> samples{};
  std::vector<Message> doubts{};  ///< on where a pasted output ends
};

/// The inputs and outputs of a whole program, under labels such as `예제 입력 1` or `Sample
/// Output`. Throws InputError if an input has no output.
ProgramSamples program_samples(const StatementPage& page);

/// Whether it has a label such as `Sample Input`, which no function problem has.
bool has_sample_labels(const StatementPage& page);

/// In lower case, without its marks, its number and the word of a button that copies it.
std::string label_of(std::string_view text);

/// Whether it is a heading such as `입출력 예` or `Examples`.
bool announces_examples(const PagePart& passage);

bool is_sentence(std::string_view line);

}  // namespace grader
