#pragma once

#include "problems/import/imported_problem.hpp"

namespace grader {

/// The narrowest signature that holds those tests, whose answers may be left empty. It names
/// neither the function nor its parameters. Empty unless each input has one JSON value on each of
/// as many lines, and each answer is one. Throws InputError for a class of too many methods.
std::optional<Signature> signature_holding(const std::vector<ImportedSample>& tests);

/// Whether it is a name of letters, digits and underscores.
bool is_plain_name(std::string_view name);

}  // namespace grader
