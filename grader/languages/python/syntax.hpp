#pragma once

#include "languages/syntax.hpp"

namespace grader::python {

Syntax syntax();

}  // namespace grader::python
