#pragma once

#include "languages/workshop.hpp"

namespace grader::cpp {

/// The language, built so that undefined behaviour ends the program with a report.
Language with_sanitizers(Language language);

/// Likewise, but built as quickly as can be, and so that every report, crash and abort comes with
/// a stack of lines `    at FILE:LINE`. It goes on after undefined behaviour for as long as it can.
Language with_tracing(const Language& language);

/// The languages in which to try such a build of a program, in turn. An older standard comes first,
/// since its headers take half as long to read.
std::vector<Language> tracing_languages(const Language& language, const Config& config);

/// Whether a correct program builds and runs in that language here. The libraries may be missing,
/// or unable to map their memory.
bool sanitizers_work(const Language& sanitized, Workshop& workshop, const std::stop_token& stop);

}  // namespace grader::cpp
