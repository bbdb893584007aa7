#pragma once

// The kinds of problem that a test framework runs. They have no inputs, so `Problem::tests` is
// empty.

#include "problems/model/tool.hpp"
#include "support/base/record_names.hpp"

namespace grader {

enum class Framework { pytest, junit, catch2, googletest };

inline NameTable<Framework> name_table(Framework) {
  using enum Framework;
  return {{pytest, "pytest"}, {junit, "junit"}, {catch2, "catch2"}, {googletest, "googletest"}};
}

struct FrameworkSettings {
  Framework framework = Framework::pytest;
  Strings flags{};             ///< for the compiler
  bool runs_disabled = false;  ///< the tests that are marked as disabled run too
};

/// Points that the tests share whose names first match this pattern.
struct TestPoints {
  std::string pattern;
  double points = 0;
};

/// The submission is code, which the instructor's unit tests call.
struct UnitTestProblem {
  FrameworkSettings settings;
  NamedFiles files{};
  NamedFiles hidden{};
  std::vector<TestPoints> points{};  ///< empty if all tests are worth the same

  // Where single tests are hidden, their files are secret too, and so are among `hidden`.
  Strings hidden_tests{};  ///< patterns of names
  Strings mixed_files{};   ///< those whose other tests are open

  bool has_open_tests() const { return !files.empty() || !mixed_files.empty(); }
};

/// The submission is unit tests, which must pass the correct version and fail each faulty one.
struct TestWritingProblem {
  FrameworkSettings settings;
  NamedFiles correct{};
  std::map<std::string, NamedFiles> faulty{};  ///< by name: the files that differ from `correct`
};

}  // namespace grader
