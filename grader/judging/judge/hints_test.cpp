#include "judging/judge/hints.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

using testing::HasSubstr;

class Hints : public testing::Test {
 protected:
  static std::string text_of(const std::vector<Message>& hints) {
    std::string text;
    for (const Message& hint : hints) text += hint.en + "\n";
    return text;
  }

  Submission submit(const std::string& name, const std::string& source) const {
    return {{{name, source, false}}, config.language_of(name), true};
  }

  std::string on_compiling(const std::string& source, const std::string& output) const {
    return text_of(compile_error_hints(submit("a.cpp", source), output,
                                       [](const Submission&) { return std::nullopt; }));
  }

  std::string on_failing(const std::string& name, const std::string& source, bool read_input,
                         const std::string& errors = "") const {
    return local_file_hint(problem, submit(name, source), {{}, {}, {}, errors, read_input})
        .value_or(Message{})
        .en;
  }

  Problem problem;
  Config config = load_config({}, {}, Log(Locale::en, false));
};

TEST_F(Hints, GiveThePortableSpellingOnce) {
  EXPECT_EQ(
      on_compiling("// scanf_s\nscanf_s(a);\nscanf_s(b);", "error: 'scanf_s' was not declared"),
      "a.cpp:2: `scanf_s` exists only in Visual Studio; the portable spelling is `scanf`.\n");
  EXPECT_THAT(on_compiling("#include \"stdafx.h\"", "error: stdafx.h: No such file"),
              HasSubstr("a.cpp:1: `stdafx.h`"));
  EXPECT_THAT(on_compiling("\n#include <conio.h>", "error: conio.h: No such file"),
              HasSubstr("a.cpp:2: `conio.h`"));
  EXPECT_THAT(on_compiling("void main() {}", "'::main' must return 'int'"),
              HasSubstr("write `int main`"));
  EXPECT_THAT(on_compiling("int visit;", "error: reference to 'visit' is ambiguous\nstd::visit"),
              HasSubstr("Rename it"));
}

TEST_F(Hints, BlameOnlyWhatTheCompilerMentions) {
  EXPECT_EQ(on_compiling("char* itoa(int);\nint x", "expected ';' at end of input"), "");
}

TEST_F(Hints, NameTheLineThatReadsALocalFile) {
  const std::string reopen = "\nfreopen(\"input.txt\", \"r\", stdin);\n";
  EXPECT_THAT(on_failing("a.cpp", reopen, false), HasSubstr("a.cpp:2 reads the file input.txt"));
  EXPECT_THAT(on_failing("a.py", "input()\nopen('in/1.in')", true, "No such file: 'in/1.in'"),
              HasSubstr("a.py:2 reads the file in/1.in"));
  EXPECT_EQ(on_failing("a.cpp", reopen, true), "");
  EXPECT_EQ(on_failing("a.cpp", "#ifndef ONLINE_JUDGE" + reopen + "#endif\nint x;", false), "");
  EXPECT_EQ(on_failing("a.cpp", "/*" + reopen + "*/ fopen(\"output.txt\", \"w\");", false), "");
  EXPECT_EQ(on_failing("a.js", "read(linux ? '/dev/stdin' : 'input.txt')", false), "");
}

TEST_F(Hints, NameALocalFileWhateverItsFolderIsCalled) {
  EXPECT_THAT(on_failing("a.cpp", "freopen(\"C:/workout/input.txt\", \"r\", stdin);", false),
              HasSubstr("a.cpp:1 reads the file C:/workout/input.txt"));
}

TEST_F(Hints, BlameNoFileThatIsOnlyNamedOrIsAskedFor) {
  EXPECT_EQ(on_failing("a.cpp", "puts(\"notes.txt\");", false), "");
  EXPECT_EQ(on_failing("a.py", "input()\nname = 'layout.txt'", true), "");
  EXPECT_EQ(on_failing("a.py", "1 / 0\nopen('input.txt')", false, "ZeroDivisionError"), "");
  EXPECT_THAT(on_failing("a.cpp", "ifstream in(\"route.in\");", false), HasSubstr("reads"));
  EXPECT_THAT(on_failing("a.py", "open('sum.txt', 'w')", true), HasSubstr("writes"));
  problem.conventions.input_file = "route.in";
  EXPECT_EQ(on_failing("a.cpp", "ifstream in(\"route.in\");", false), "");
}

}  // namespace
}  // namespace grader
