#pragma once

#include "problems/model/problem.hpp"

namespace grader {

/// One of the problem's texts as Markdown, in the language asked for or else in the one that there
/// is. Empty if there is none.
std::string text_of(const std::map<Locale, fs::path>& files, const Problem& problem, Locale locale);

/// The statement in Markdown, with the constraints and the subtasks written in: in place of
/// `{{constraints}}`, or under its own heading of that name, or else at the end.
std::string statement_of(const Problem& problem, Locale locale);

/// Whether it can be shown as text, which a PDF cannot.
bool is_readable_statement(const fs::path& file);

/// The pictures that its statements name by a path, and that are not there.
Strings missing_pictures(const Problem& problem);

}  // namespace grader
