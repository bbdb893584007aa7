#pragma once

#include "languages/workshop.hpp"

namespace grader::cpp {

/// Starts the line on which such a program tells of its leaks. See files/grader_leaks.c.
constexpr std::string_view leak_mark = "\ngrader-leaks: ";

/// The recipe's program, built to find its own leaks. `language` is set to the one that it runs in,
/// and must outlive it. Throws JudgeError.
Program with_leak_finder(Recipe recipe, Language& language, Workshop& workshop,
                         const std::stop_token& stop);

}  // namespace grader::cpp
