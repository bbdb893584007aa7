#pragma once

#include "problems/input/generation/making.hpp"

namespace grader::input {

/// Fills an empty table of the right size in one of `shapes_of(grid)`. The result keeps to the
/// grid's regions where it can, but not yet to its counts or its route.
void draw_shape(const Grid& grid, Table& table, Making& making);

}  // namespace grader::input
