#pragma once

#include "e2e/harness.hpp"
#include "e2e/raw_zip.hpp"

namespace grader::e2e {

/// A problem set in the working folder. Given two numbers, `larger` asks for one and `total` for
/// their sum. Of the four tests of each, only the last has a negative number.
class Homework : public testing::Test {
 protected:
  static std::string printing(const std::string& expression) {
    return "a, b = map(int, input().split())\nprint(" + expression + ")\n";
  }

  Homework() {
    const std::map<std::string, std::pair<int, int>> tests{
        {"samples/1", {1, 2}}, {"tests/2", {5, 3}}, {"tests/3", {7, 7}}, {"tests/4", {-9731, 4}}};
    for (const auto& [name, numbers] : tests) {
      const auto [a, b] = numbers;
      for (const auto& [id, answer] : {std::pair{"larger", std::max(a, b)}, {"total", a + b}}) {
        shell.write(fmt::format("problems/{}/{}.in", id, name), fmt::format("{} {}\n", a, b));
        shell.write(fmt::format("problems/{}/{}.ans", id, name), fmt::format("{}\n", answer));
      }
    }
    shell.write("problems/larger/problem.yaml", "title: {en: Larger, ko: 큰 수}\n");
    shell.write("problems/total/problem.yaml", "title: {en: Total, ko: 두 수의 합}\n");
  }

  /// Into `out`, with JSON output.
  Reply grade(const std::string& assignment, const std::string& submissions, Strings flags = {}) {
    flags.insert(flags.begin(),
                 {"grade", assignment, submissions, "--out", "out", "--format", "json"});
    return shell.grader(flags);
  }

  /// `ID=TOTAL` for each student, or their status if they have no total.
  static std::string totals_in(const Reply& reply) {
    Strings totals;
    while (true) {
      const std::string student = fmt::format("/students/{}/", totals.size());
      if (reply[student + "id"] == "(absent)") break;
      const std::string total = reply[student + "total"];
      totals.push_back(reply[student + "id"] + "=" +
                       (total == "null" ? reply[student + "status"] : total));
    }
    return totals.empty() ? reply.err : join(totals, " ");
  }

  std::string read(const fs::path& name) const { return open_file(shell.folder() / name).text(); }

  const std::string larger = printing("max(a, b)");
  const std::string total = printing("a + b");
  const std::string wrong = printing("a");
  Shell shell{true};
};

}  // namespace grader::e2e
