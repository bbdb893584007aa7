#pragma once

#include "languages/family.hpp"

namespace grader::cpp {

const Family& c_family();
const Family& family();

}  // namespace grader::cpp
