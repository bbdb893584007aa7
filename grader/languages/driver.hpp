#pragma once

// A driver reads a function's arguments from standard input, calls it, and writes what it returns
// to descriptor 3 as JSON, apart from anything that the function prints.

#include "languages/layout.hpp"

namespace grader {

/// In the name of every file of a driver that a compiler may mention.
constexpr const char* driver_mark = "grader_driver";

/// For an interpreter: starts from that script, which finds the function's name and then its file's
/// on the two lines of grader_driver.txt.
void add_script_driver(Layout& layout, const Signature& signature, const std::string& name,
                       std::string_view script);

}  // namespace grader
