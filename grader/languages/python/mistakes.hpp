#pragma once

#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {

const Rules& python_rules();

// Parts of that table.

Rules python_flow_rules();

/// Those that start from an error's message.
Rules python_message_rules();

}  // namespace grader::mistakes
