#pragma once

#include "languages/program.hpp"

namespace grader::java {

/// What to tell the author of a Java program that certainly needs Java 25, if the JDK is older.
std::optional<Message> too_new_for_jdk(const Recipe& recipe);

}  // namespace grader::java
