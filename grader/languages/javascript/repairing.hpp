#pragma once

#include "languages/repairing.hpp"

namespace grader::javascript {

const Repairing& repairing();

}  // namespace grader::javascript
