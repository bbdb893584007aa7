#pragma once

#include "languages/signature.hpp"
#include "support/config/document.hpp"

namespace grader {

/// Throws InputError if a class has more methods than a driver can be asked to look through.
void limit_methods(const Signature& signature);

/// Reads the value of a `function` key. Throws InputError, naming file and line.
Signature read_signature(const Node& node);

/// That key and its value.
std::string signature_yaml(const Signature& signature);

}  // namespace grader
