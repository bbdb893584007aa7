#pragma once

#include "e2e/harness.hpp"

namespace grader::e2e {

/// A problem set in the working folder, whose problem `p` asks for the larger of two numbers.
class Course : public testing::Test {
 protected:
  static constexpr const char* solution = "a, b = map(int, input().split())\nprint(max(a, b))\n";

  Course() {
    shell.write("reference/p.py", solution);
    shell.write("problems/p/statement.en.md", "Print the larger.\n");
    shell.write("problems/p/samples/1.in", "1 2\n");
    shell.write("problems/p/samples/1.ans", "2\n");
    describe("");
  }

  void describe(const std::string& more) const {
    shell.write("problems/p/problem.yaml",
                "reference: p.py\ninput:\n  - line: {a: 1..1000, b: 1..1000}\n" + more);
  }

  std::string read(const fs::path& name) const { return open_file(shell.folder() / name).text(); }

  Shell shell{true};
};

}  // namespace grader::e2e
