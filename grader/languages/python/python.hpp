#pragma once

#include "languages/family.hpp"

namespace grader::python {

const Family& family();

}  // namespace grader::python
