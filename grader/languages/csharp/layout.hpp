#pragma once

#include "languages/layout.hpp"

namespace grader::csharp {

/// Adds the implicit usings, and leaves out what a build of the author's own left in `obj`.
Layout lay_out_project(const Submission& submission, const std::optional<Signature>& signature);

std::string declaration(const Signature& signature);
std::string function_starter(const Signature& signature);

}  // namespace grader::csharp
