#pragma once

// A driver reads a function's arguments from standard input, calls it, and writes what it returns
// to descriptor 3 as JSON, apart from anything that the function prints.

#include "language/layout.hpp"

namespace grader {

/// In the name of every file of a driver that a compiler may mention.
constexpr const char* driver_mark = "grader_driver";

/// Throws InputError if `language` cannot be used for a function problem.
void require_driver(const Language& language);

/// For C, C++, Python and JavaScript. The function is in `layout.main`.
void add_driver(Layout& layout, const Signature& signature, Family family);

void add_java_driver(Layout& layout, const Signature& signature, const std::string& package,
                     const std::string& owner);

}  // namespace grader
