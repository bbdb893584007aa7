#pragma once

#include <functional>

#include "languages/submission.hpp"

namespace grader {

/// Returns what the compiler says of a changed submission, or nothing if it could not be asked.
using Recompile = std::function<std::optional<std::string>(const Submission&)>;

/// Advice on the first error that suggests a missing semicolon, or that its language can mend, if
/// following it makes that error go. It compiles at most once.
std::optional<Message> tested_mend(const Submission& submission, const std::string& output,
                                   const Recompile& recompile);

/// What the language's rules make of the first error. A change must make that error go.
std::optional<Message> mistake_note(const Submission& submission, const std::string& output,
                                    const Recompile& recompile);

}  // namespace grader
