#pragma once

// The rules that several languages share. A language's table starts with those that it takes.

#include "languages/mistake_signs.hpp"

namespace grader::mistakes {

/// How a language writes what the shared changes need.
struct Spelling {
  const char* both;       ///< the logical and
  const char* skip_loop;  ///< the condition `$c`, made false
  const char* power;      ///< of `$a` to `$b`
  const char* swap;       ///< of `$a` and `$b`
  bool (*is_misspelt)(Match&);
  bool (*is_lone_misspelling)(Match&);
};

Rules rules_of_any_language(const Spelling& spelling);

/// For C, C++, Java and JavaScript.
Rules rules_with_braces();

/// For C, C++ and Java.
Rules rules_with_types();

Rules joined(std::initializer_list<Rules> tables);

}  // namespace grader::mistakes
