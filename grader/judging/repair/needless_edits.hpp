#pragma once

#include "judging/repair/examples.hpp"

namespace grader::repair {

/// For a changed source that passes every example. A later edit can make an earlier one needless,
/// so each changed place is put back as it was if the source still passes then.
std::string without_needless_edits(const Subject& subject, Examples& examples, std::string text,
                                   int jobs, const std::stop_token& stop);

}  // namespace grader::repair
