#pragma once

#include "languages/family.hpp"

namespace grader::python {

Explaining hints();

}  // namespace grader::python
