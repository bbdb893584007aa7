#pragma once

#include "e2e/harness.hpp"

namespace grader::e2e {

/// A set with the one problem `p`, which each test writes.
class Provided : public testing::Test {
 protected:
  Provided() { shell.write("config.yaml", "schema: 1\n"); }

  void problem(const std::string& yaml,
               const std::map<std::string, std::string>& files = {}) const {
    shell.write("problems/p/problem.yaml", yaml);
    for (const auto& [name, text] : files) shell.write("problems/p/" + name, text);
  }

  /// The student writes `twice`, which a provided driver calls.
  void twice_in_c(const std::string& more = "", const std::string& submit = "twice.c") const {
    problem("submit: [" + submit + "]\nreference: right.c\ninput: [line: {n: 1..99}]\n" +
                (contains(more, "provided") ? "" : "provided: [main.c, twice.h]\n") + more,
            {{"twice.h", "int twice(int n);\nint item(const int* items, int i);\n"},
             {"main.c",
              "#include <stdio.h>\n#include \"twice.h\"\n"
              "int item(const int* items, int i) { return items[i]; }\n"
              "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n"},
             {"right.c", right},
             {"samples/1.in", "21\n"},
             {"samples/1.ans", "42\n"}});
  }

  void one_test(const std::string& yaml, std::map<std::string, std::string> files = {}) const {
    files.insert({{"samples/1.in", "21\n"}, {"samples/1.ans", "42\n"}});
    problem(yaml, files);
  }

  Reply judge(const std::string& name, const std::string& source, const Strings& flags = {}) const {
    return shell.judge("p", name, source, flags);
  }

  Reply judge_folder(const std::map<std::string, std::string>& files) {
    const std::string folder = "work" + std::to_string(++folders);
    for (const auto& [name, text] : files) shell.write(folder + "/" + name, text);
    return shell.grader({"judge", "p", folder, "--format", "json"});
  }

  Strings modes() const {
    Strings found;
    for (const char* mode : {"namespaces", "landlock", "uid"}) {
      if ((full_run() || found.empty()) && shell.has_mode(mode)) found.emplace_back(mode);
    }
    return found;
  }

  const std::string right = "#include \"twice.h\"\nint twice(int n) {\n  return n + n;\n}\n";
  Shell shell;
  int folders = 0;
};

#define ONLY_IN_FULL_RUN() \
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full"

}  // namespace grader::e2e
