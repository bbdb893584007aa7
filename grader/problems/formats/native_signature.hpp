#pragma once

#include "languages/signature.hpp"
#include "support/config/document.hpp"

namespace grader {

/// Reads the value of a `function` key. Throws InputError, naming file and line.
Signature read_signature(const Node& node);

/// That key and its value.
std::string signature_yaml(const Signature& signature);

}  // namespace grader
