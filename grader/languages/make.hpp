#pragma once

// Building a C or C++ program with its own Makefile.

#include "languages/compiler.hpp"

namespace grader {

/// The names that make looks for, in its own order.
inline Strings makefile_names() {
  return {"GNUmakefile", "makefile", "Makefile"};
}

/// Lets the recipe, whose layout has a rule for make, use that installation of it.
void use_make(Recipe& recipe, const Toolchain& make);

/// In place of the language's compile command. The recipe's own flags, and those of sanitizers,
/// reach the compiler if the Makefile calls it as cc, gcc, c++ or g++.
RunResult run_make(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop);

/// Why that failed, if make itself saw no error.
std::optional<Message> fault_of_make(const Recipe& recipe, const RunResult& result);

}  // namespace grader
