#pragma once

// The rules that several languages share.

#include "languages/mistake_signs.hpp"

namespace grader::mistakes {

/// How a language writes what the shared changes need.
struct Spelling {
  const char* both;       ///< the logical and
  const char* either;     ///< the logical or
  const char* skip_loop;  ///< the condition `$c`, made false
  const char* power;      ///< of `$a` to `$b`
  const char* swap;       ///< of `$a` and `$b`
  const char* keep;       ///< the loop `$0`, after which `$v` has its old value again
  bool (*is_misspelt)(Match&);
  bool (*is_lone_misspelling)(Match&);
};

/// A language's table: its own rules, among those that every language takes.
Rules with_shared_rules(const Spelling& spelling, std::initializer_list<Rules> own);

// Two parts of that.
Rules rules_of_logic(const Spelling& spelling);
Rules rules_of_last_resort(const Spelling& spelling);

/// For C, C++, Java and JavaScript.
Rules rules_with_braces();

/// For C, C++ and Java.
Rules rules_with_types();

Rules joined(std::initializer_list<Rules> tables);

}  // namespace grader::mistakes
