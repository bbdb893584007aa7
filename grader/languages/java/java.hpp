#pragma once

#include "languages/family.hpp"

namespace grader::java {

const Family& family();

}  // namespace grader::java
