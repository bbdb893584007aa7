#pragma once

#include "languages/definitions.hpp"

namespace grader::javascript {

Definitions definitions(std::string_view source, const Syntax& syntax);

}  // namespace grader::javascript
