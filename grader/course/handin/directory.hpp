#pragma once

#include <variant>

#include "course/handin/roster.hpp"

namespace grader {

/// Finds a student as an instructor names one: by any identifier, by a kind and an identifier as in
/// `number:812`, or by name. Or says why there is not just one.
std::variant<std::size_t, Message> find_named(const Roster& students, const std::string& text);

}  // namespace grader
