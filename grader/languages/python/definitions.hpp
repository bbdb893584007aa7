#pragma once

#include "languages/definitions.hpp"

namespace grader::python {

Definitions definitions(std::string_view source, const Syntax& syntax);

}  // namespace grader::python
