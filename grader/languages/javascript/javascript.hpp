#pragma once

#include "languages/family.hpp"

namespace grader::javascript {

const Family& family();

}  // namespace grader::javascript
