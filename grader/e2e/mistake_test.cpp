// Beginners' mistakes get a note that names the cause and the line, and faults of accepted programs
// a warning.

#include <nlohmann/json.hpp>

#include "e2e/harness.hpp"
#include "support/base/files.hpp"

namespace grader::e2e {
namespace {

/// One case of fixtures/mistakes.txt, which explains them.
struct MistakeCase {
  bool always_runs = false;
  Strings heading;  ///< extension, words, and then inputs and answers
  std::string above;
  std::string body;

  std::string source() const {
    const std::string& extension = heading[0];
    if (extension == "java") {
      return "import java.io.*;\nimport java.util.*;\npublic class Main {\n" + above +
             "public static void main(String[] args) throws Exception { Scanner in = new "
             "Scanner(System.in);\n" +
             body + "}}\n";
    }
    if (extension != "c" && extension != "cpp") return body;
    return (extension == "c" ? "#include <math.h>\n#include <stdio.h>\n#include "
                               "<stdlib.h>\n#include <string.h>\n"
                             : "#include <iostream>\n#include <vector>\nusing namespace std;\n") +
           above + "int main(void) {\n" + body + "}\n";
  }
};

std::vector<MistakeCase> mistake_cases() {
  const std::string text =
      read_file(GRADER_SOURCE_DIR "/grader/e2e/fixtures/mistakes.txt", mebibytes(1));
  std::vector<MistakeCase> cases;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("==")) {
      cases.push_back({line.starts_with("==*"), {}, "", ""});
      for (const std::string& field : split_at(line.substr(3), '|'))
        cases.back().heading.emplace_back(trim(field));
    } else if (line == "--") {
      std::swap(cases.back().above, cases.back().body);
    } else if (!cases.empty()) {
      cases.back().body.append(line).append("\n");
    }
  }
  return cases;
}

/// The notes and the warnings, each after its place.
Strings remarks_in(const Reply& reply) {
  const nlohmann::json report = nlohmann::json::parse(reply.out);
  Strings remarks = report.at("notes");
  for (const auto& warning : report.value("warnings", nlohmann::json::array())) {
    remarks.push_back(fmt::format("{}:{}: {}", warning.at("file").get<std::string>(),
                                  warning.at("line").get<int>(),
                                  warning.at("message").get<std::string>()));
  }
  return remarks;
}

class Mistakes : public testing::Test {
 protected:
  Mistakes() { shell.explains = true; }

  Reply judged(const std::string& name, const std::string& source, Strings flags = {}) const {
    flags.insert(flags.end(), {"--explain-time", "120s"});
    return shell.judge("./p", name, source, flags);
  }

  void add_hidden_test(const std::string& input, const std::string& answer) const {
    shell.write("p/problem.yaml", "reveal: samples\n");
    shell.write("p/samples/1.in", "1\n");
    shell.write("p/samples/1.ans", "1\n");
    shell.write("p/tests/2.in", input + "\n");
    shell.write("p/tests/2.ans", answer + "\n");
  }

  Shell shell;
};

TEST_F(Mistakes, AreNamedWithTheirLines) {
  for (const MistakeCase& each : mistake_cases()) {
    if (!each.always_runs && !full_run()) continue;
    fs::remove_all(shell.folder() / "p");
    for (std::size_t i = 2; i < each.heading.size(); ++i) {
      shell.write(fmt::format("p/{}.{}", i / 2, i % 2 == 0 ? "in" : "out"),
                  replace_all(each.heading[i], "\\n", "\n") + "\n");
    }
    const std::string name = "Main." + each.heading[0];
    const std::string source = each.source();
    const Strings remarks = remarks_in(judged(name, replace_all(source, " !!\n", "\n")));
    if (each.heading[1] == "-") {
      EXPECT_THAT(remarks, testing::IsEmpty()) << source;
      continue;
    }
    const auto line = std::ranges::count(source.substr(0, source.find(" !!\n")), '\n') + 1;
    EXPECT_THAT(remarks, testing::Contains(
                             testing::AllOf(testing::StartsWith(fmt::format("{}:{}: ", name, line)),
                                            HasSubstr(each.heading[1]))))
        << source;
  }
}

TEST_F(Mistakes, AreNamedEvenIfTheSanitizedBuildHangs) {
  shell.write("p/1.in", "abc\n");
  shell.write("p/1.out", "abc\n");
  const std::string source = R"(#include <stdio.h>
#include <unistd.h>
int main(void) {
  char* s;
#ifdef __SANITIZE_ADDRESS__
  sleep(1000);
#endif
  scanf("%s", s);
  puts(s);
})";
  EXPECT_THAT(judged("a.c", source)["/notes/0"], HasSubstr("a.c:4: The pointer `s` points at no"));
}

TEST_F(Mistakes, AreNamedInKorean) {
  add_hidden_test("2", "2");
  EXPECT_THAT(judged("a.py", "n = int(input())\nprint(n / 1)", {"--locale", "ko"})["/notes/0"],
              testing::StartsWith("a.py:2: `/`의 결과는"));
}

TEST_F(Mistakes, AreNotNamedIfTheChangeBreaksAnotherInput) {
  add_hidden_test("2", "2.0");
  const std::string source = "print(int(input()) / 1)";
  EXPECT_THAT(judged("a.py", source)["/notes"], HasSubstr("divide with `//`"));
  EXPECT_THAT(judged("a.py", source, {"--reveal", "everything"})["/notes"], Not(HasSubstr("`//`")));
}

TEST_F(Mistakes, AreNotSoughtOnAHiddenTest) {
  add_hidden_test("3", "9");
  const std::string source = "n = int(input())\nprint(n ^ 2 if n > 1 else 1)";
  EXPECT_EQ(judged("a.py", source)["/notes"], "[]");
  EXPECT_THAT(judged("a.py", source, {"--reveal", "everything"})["/notes"],
              HasSubstr("exclusive or"));
}

TEST_F(Mistakes, TheSanitizersSeeOnlyRevealedTestsAndChangeNoVerdict) {
  add_hidden_test("3", "3");
  const std::string source =
      "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n"
      "volatile int big = n * 1000000000; (void)big; printf(\"%d\\n\", n); }";
  EXPECT_THAT(remarks_in(judged("a.c", source)), testing::IsEmpty());
  EXPECT_THAT(remarks_in(judged("a.c", source, {"--reveal", "everything", "--no-explain"})),
              testing::IsEmpty());
  for (const char* run : {"first", "from the cache"}) {
    const Reply reply = judged("a.c", source, {"--reveal", "everything"});
    EXPECT_EQ(reply.status, 0) << run;
    EXPECT_THAT(remarks_in(reply), testing::ElementsAre(HasSubstr("a.c:3: On test"))) << run;
  }
  add_hidden_test("2", "2");
  EXPECT_THAT(remarks_in(judged("a.c", source, {"--reveal", "everything"})), testing::IsEmpty());
}

}  // namespace
}  // namespace grader::e2e
