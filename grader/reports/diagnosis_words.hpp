#pragma once

// What a terminal and a page both say of a diagnosis. Each text is one line of bounded length.

#include "judging/judge/diagnosis.hpp"

namespace grader {

/// Such as `main.c:9`.
std::string place_text(const Suspect& suspect);
Message place_text(const LineChange& change);

/// Without its indentation.
std::string source_text(const Suspect& suspect);

std::string name_text(const ValueHistory& history);

/// Such as `0 → 3 → 7`.
std::string values_text(const ValueHistory& history);

/// One side of a LineChange. The indentation stays, since it may be the change.
Strings code_lines(std::string_view code);

/// What the fix passed, and that it was not applied.
Message checks_text(const Fix& fix);

}  // namespace grader
