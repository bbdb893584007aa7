#pragma once

// The ways in which people name a test's two files.

#include <optional>
#include <string>

namespace grader {

struct TestFileName {
  enum class Role { input, ans, sol, out };  ///< of several answers, the first of these counts

  Role role = Role::input;
  std::string test;     ///< empty for a bare input.txt or output.txt
  std::string partner;  ///< what the other file would be called
  int style = 0;        ///< only files of one style make a pair
};

/// Empty if it is not a test's file.
std::optional<TestFileName> parse_test_file_name(const std::string& file);

}  // namespace grader
