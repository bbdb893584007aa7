#pragma once

#include "languages/repairing.hpp"

namespace grader::cpp {

const Repairing& c_repairing();
const Repairing& repairing();

}  // namespace grader::cpp
