#pragma once

#include "language/workshop.hpp"

namespace grader {

/// The language, built so that undefined behaviour ends the program with a report.
Language with_sanitizers(Language language);

/// Whether a correct program builds and runs in that language here. The libraries may be missing,
/// or unable to map their memory.
bool sanitizers_work(const Language& sanitized, Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
