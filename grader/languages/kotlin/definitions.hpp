#pragma once

#include "languages/definitions.hpp"

namespace grader::kotlin {

Definitions definitions(std::string_view source, const Syntax& syntax);

}  // namespace grader::kotlin
