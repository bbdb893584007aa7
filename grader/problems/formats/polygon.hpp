#pragma once

#include "problems/formats/package.hpp"

namespace grader {

constexpr const char* polygon_file_name = "problem.xml";

/// A full or a standard package. Throws InputError.
Problem read_polygon_package(const Package& package);

}  // namespace grader
