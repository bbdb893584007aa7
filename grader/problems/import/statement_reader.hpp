#pragma once

#include "problems/import/imported_problem.hpp"

namespace grader {

/// A statement in HTML, in Markdown or as pasted text. It may turn out to have no samples. Throws
/// InputError.
ImportedProblem read_statement(const std::string& text);

/// That, or what Competitive Companion or cph wrote. `file` is for the messages.
std::vector<ImportedProblem> read_importable(const std::string& text, const std::string& file);
std::vector<ImportedProblem> read_importable_file(const fs::path& file, const Encoding& encoding);

/// Says how to paste the samples that `file` lacks.
InputError lacks_samples(const std::string& file);

constexpr Bytes longest_import = mebibytes(16);

}  // namespace grader
