#pragma once

#include "languages/family.hpp"

namespace grader::rust {

const Family& family();

}  // namespace grader::rust
