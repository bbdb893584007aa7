#pragma once

#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {

const Rules& python_rules();

/// The part of that table which starts from an error's message.
Rules python_message_rules();

}  // namespace grader::mistakes
