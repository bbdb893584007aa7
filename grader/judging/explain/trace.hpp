#pragma once

#include "judging/judge/explanation.hpp"
#include "languages/trace.hpp"

namespace grader {

/// `stack` starts with the innermost frame. Of a stack that overflowed, the frame that recurs most
/// is blamed, since the innermost is wherever room happened to run out.
Place to_blame(const std::vector<Place>& stack, bool overflowed);

/// The crash, placed at that line.
Crash placed(Crash crash, Place place);

/// The uncaught exception that a runtime reported in `errors`, if it passed through the submission.
std::optional<Crash> exception_in(std::string_view errors, const Submission& submission);

}  // namespace grader
