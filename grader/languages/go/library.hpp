#pragma once

// From 1.20, Go ships its standard library as source, and compiles what a program imports into its
// build cache. The grader fills such a cache from the toolchain's own files alone, and gives each
// compilation a copy, which is thrown away with whatever the submission added to it.

#include "languages/compiler.hpp"

namespace grader::go {

/// Another compiler of Go, such as gccgo, does not.
bool needs_library(const Recipe& recipe);

/// The packages that most solutions use, and any other standard ones that `recipe` imports.
Blob library_for(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop);

/// Makes the compilation start with a copy of `library` as its build cache.
void lend_library(RunRequest& request, const Blob& library);

}  // namespace grader::go
