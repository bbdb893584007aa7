#pragma once

#include "handin/roster.hpp"

namespace grader {

/// The students in a sheet, each with its position among the rows. Throws InputError.
std::vector<Person> people_in(const Sheet& sheet, const std::string& zone);

}  // namespace grader
