#pragma once

#include "languages/repairing.hpp"

namespace grader::java {

const Repairing& repairing();

}  // namespace grader::java
