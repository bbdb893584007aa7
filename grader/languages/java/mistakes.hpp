#pragma once

#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {

const Rules& java_rules();

/// The part of that table which puts javac's errors and the usual exceptions in plain words.
Rules java_message_rules();

}  // namespace grader::mistakes
