#pragma once

#include "languages/layout.hpp"

namespace grader::kotlin {

/// Names each file so that the name of its class is known, and finds what to start or to call.
Layout lay_out_classes(const Submission& submission, const std::optional<Signature>& signature);

std::string declaration(const Signature& signature);
std::string function_starter(const Signature& signature);

}  // namespace grader::kotlin
