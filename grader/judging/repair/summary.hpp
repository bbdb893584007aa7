#pragma once

#include "judging/judge/diagnosis.hpp"
#include "judging/variants/variables.hpp"
#include "languages/syntax.hpp"

namespace grader::repair {

/// What the edits change, without the author's own names, spacing and wording.
std::string summary_of(const std::vector<LineChange>& edits, const Variables& variables,
                       const Syntax& syntax);

}  // namespace grader::repair
