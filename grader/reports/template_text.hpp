#pragma once

// What a template may hold besides Mustache.

#include "support/base/message.hpp"

namespace grader {

/// Joins each indented line to the line before it. Nothing comes between the two if that line ends
/// with one of `>}]`, and a space does otherwise.
std::string unwrapped(std::string_view source);

/// Replaces each `[[English]]` by its words in that language, which come from the catalogue.
std::string translated(std::string text, Locale locale);

}  // namespace grader
