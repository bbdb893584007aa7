#pragma once

#include "languages/family.hpp"

namespace grader::csharp {

const Family& family();

}  // namespace grader::csharp
