#pragma once

#include "problems/import/page.hpp"

namespace grader {

/// A function's examples, as a statement writes them.
struct WrittenCalls {
  Strings names{};              ///< of the parameters
  std::vector<Strings> rows{};  ///< the last value of each is the result
  bool is_of_programmers = true;
};

/// From a table, or from lines such as `Input:` and `Output:`. It has no rows if there are none.
/// Throws InputError if an example is not a plain call.
WrittenCalls written_calls(const StatementPage& page);

/// `nums = [1,2], k = 3` gives the names and the values. A comma counts only outside strings and
/// brackets, and before a name and its `=`.
std::pair<Strings, Strings> split_assignments(std::string_view text);

}  // namespace grader
