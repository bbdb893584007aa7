#pragma once

#include "problem/problem.hpp"

namespace grader {

/// The text in the language asked for, or else in the one that there is, or else empty.
std::string translated(const std::map<Locale, fs::path>& files, Locale locale);

/// The statement in Markdown, with the constraints and the subtasks written in: in place of
/// `{{constraints}}`, or under its own heading of that name, or else at the end.
std::string statement_of(const Problem& problem, Locale locale);

}  // namespace grader
