#pragma once

#include "problems/formats/icpc_parts.hpp"

namespace grader {

/// Gives a submission the outcomes, the label and the one demand that its folder stands for or,
/// outside the standard folders, the outcomes of DOMjudge's comment in its source.
void expect_by_folder(ExampleSubmission& example, const std::string& folder, IcpcVersion version);

}  // namespace grader
