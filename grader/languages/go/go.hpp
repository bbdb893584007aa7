#pragma once

#include "languages/family.hpp"

namespace grader::go {

const Family& family();

}  // namespace grader::go
