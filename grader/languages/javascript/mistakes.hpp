#pragma once

#include "languages/mistake.hpp"

namespace grader::mistakes {

const Rules& javascript_rules();

}  // namespace grader::mistakes
