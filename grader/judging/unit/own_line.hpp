#pragma once

#include "judging/unit/suite_run.hpp"

namespace grader::unit {

/// For each result, the innermost frame of its trace that lies in a file of the student's. It has
/// no file where there is none.
std::vector<FilePlace> own_lines(const std::vector<CaseResult>& results,
                                 const SuiteSources& sources, const Program& program,
                                 Workshop& workshop, const std::stop_token& stop);

}  // namespace grader::unit
