#pragma once

#include <set>

#include "problems/input/description/description.hpp"

namespace grader::input {

struct Violation {
  std::int64_t line = 1;
  std::int64_t column = 1;  ///< in characters
  Message rule;             ///< safe to print

  Message message() const;
};

struct Validation {
  std::optional<Violation> violation;  ///< the first
  std::set<Bound> reached;
};

/// Strict: single spaces, a line feed after every line, nothing more, and numbers without a plus
/// sign or leading zeros. A function's JSON may have spaces.
Validation validate(const Description& description, std::string_view text);

}  // namespace grader::input
