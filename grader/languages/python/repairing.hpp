#pragma once

#include "languages/repairing.hpp"

namespace grader::python {

const Repairing& repairing();

}  // namespace grader::python
