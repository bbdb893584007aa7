#pragma once

// What a source defines and brings in, read from its tokens alone.

#include <set>
#include <string>

#include "lexer/lexer.hpp"

namespace grader {

/// The functions, methods and types.
std::set<std::string_view> defined_names(const std::vector<Token>& tokens, Family family);

struct Import {
  std::string name;  ///< as in `queue`, `lib/util.h`, `collections.deque` or `java.util.*`
  int line = 0;
  std::string alias{};  ///< after `as`
};

/// From `#include`, `import`, `require`, and Rust's `mod` and `use`.
std::vector<Import> imports_in(const std::vector<Token>& tokens, Family family);

}  // namespace grader
