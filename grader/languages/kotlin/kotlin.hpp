#pragma once

#include "languages/family.hpp"

namespace grader::kotlin {

const Family& family();

}  // namespace grader::kotlin
