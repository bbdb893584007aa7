#pragma once

#include "support/base/encoding.hpp"

namespace grader {

struct Syntax;

/// As decode_text, but a source needs no encoding named if it declares its own as Python does, or
/// if all but its comments is ASCII.
std::string decode_source(std::string_view bytes, const Syntax& syntax, const Encoding& encoding,
                          const Message& subject);

}  // namespace grader
