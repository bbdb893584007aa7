#include <gmock/gmock.h>

#include <csignal>

#include "languages/arguments.hpp"
#include "languages/cpp/cpp.hpp"
#include "languages/cpp/functions.hpp"
#include "languages/cpp/preamble.hpp"
#include "languages/java/java.hpp"
#include "languages/java/outline.hpp"
#include "languages/javascript/javascript.hpp"
#include "languages/killed_pass.hpp"
#include "languages/layout.hpp"
#include "languages/python/python.hpp"
#include "support/base/error.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

Signature puzzle() {
  const Type grid = parse_type("int[][]");
  return {"solution", {{"game_board", grid}, {"table", grid}}, parse_type("int")};
}

std::string encoded(const char* type, std::string_view input,
                    const Family& family = cpp::family()) {
  return encode_arguments(input, {"f", {{"x", parse_type(type)}}, {}}, family);
}

TEST(Signatures, ReadsTypes) {
  for (const char* text : {"int", "long[]", "double[][]", "bool[][][]", "string[][][][]"}) {
    EXPECT_EQ(to_string(parse_type(text)), text);
  }
  EXPECT_THAT(refusal([] { parse_type("strng[]"); }), HasSubstr("did you mean 'string'?"));
  for (const char* text : {"", "[]", "int[3]", "int[][][][][]"}) {
    EXPECT_THROW(parse_type(text), InputError) << text;
  }
}

TEST(Signatures, AreDeclaredAsStudentsKnowThem) {
  EXPECT_EQ(cpp::family().functions->declaration(puzzle()),
            "int solution(vector<vector<int>> game_board, vector<vector<int>> table)");
  EXPECT_EQ(cpp::c_family().functions->declaration(puzzle()),
            "int solution(int** game_board, size_t game_board_rows, size_t game_board_cols, "
            "int** table, size_t table_rows, size_t table_cols)");
  EXPECT_EQ(java::family().functions->declaration(puzzle()),
            "public int solution(int[][] game_board, int[][] table)");
  EXPECT_EQ(javascript::family().functions->declaration(puzzle()),
            "function solution(game_board, table)");
  EXPECT_EQ(python::family().functions->starter(
                {"f", {{"x", parse_type("string[]")}}, parse_type("bool")}),
            "def f(x: list[str]) -> bool:\n    return False\n");
  EXPECT_EQ(cpp::type_name(parse_type("string[]"), "std::"), "std::vector<std::string>");
}

TEST(Arguments, AreEncodedForEachDriver) {
  EXPECT_EQ(encode_arguments("[[1,2],[3,4]]\r\n[]\n", puzzle(), cpp::c_family()),
            "2 2 1 2 2 3 4 0 ");
  EXPECT_EQ(encode_arguments("[[1]]\n[]", puzzle(), python::family()), "[[1]]\n[]\n");
  EXPECT_EQ(encoded("string[]", R"(["가 a", ""])"), "2 5 가 a0 ");
  EXPECT_EQ(encoded("bool[]", "[true,false]"), "2 1 0 ");
  EXPECT_EQ(encoded("double[]", "[1,2.5e-3]"), "2 1 2.5e-3 ");
  EXPECT_EQ(encoded("int", "-2147483648"), "-2147483648 ");
  EXPECT_EQ(encoded("long", "9223372036854775807"), "9223372036854775807 ");
  EXPECT_EQ(encoded("int[][]", "[[1],[]]"), "2 1 1 0 ");
}

TEST(Arguments, MustFitTheSignature) {
  const std::pair<const char*, const char*> misfits[] = {
      {"int", "2147483648"}, {"long", "9223372036854775808"},
      {"int", "1.5"},        {"int", "[1]"},
      {"int[]", "1"},        {"bool", "1"},
      {"string", "null"},    {"int", "1\n2"},
      {"int", ""},           {"int[]", "[1,"}};
  for (const auto& [type, input] : misfits) {
    EXPECT_THROW(encoded(type, input, python::family()), InputError) << type << " " << input;
  }
  EXPECT_EQ(refusal([] { encode_arguments("[]\n[[true]]", puzzle(), java::family()); }),
            "line 2 of the input (table): true is not of type int");
  EXPECT_THAT(refusal([] { encoded("int[][]", "[[1],[]]", cpp::c_family()); }),
              HasSubstr("rows of different lengths"));
}

TEST(Java, FindsPackagePublicTypeAndOwners) {
  const java::JavaOutline outline = java::outline_java(R"(
      package boj.gold; // public class Comment {
      class Helper { String s = "void main( }"; Object c = Helper.class; public class In {} }
      @SuppressWarnings({"all"}) public final class 미로 {
        void run() { main(null); class Local { void main() {} } }
        static class Inner { public static void main(String[] a) {} }
        int main(int n) { return n; }
      })",
                                                       "main");
  EXPECT_EQ(outline.package, "boj.gold");
  EXPECT_EQ(outline.public_type, "미로");
  EXPECT_EQ(outline.owners, Strings{"미로$Inner"});
}

TEST(Compilation, CountsAsKilledOnlyByASignalFromOutside) {
  const auto ended = [](int signal, int exit_code, const std::string& errors = "") {
    RunResult result{Outcome::failed, {}, Blob::of(""), Blob::of(""), errors};
    result.usage.signal = signal;
    result.usage.exit_code = exit_code;
    return killing_of(result);
  };
  EXPECT_EQ(ended(SIGHUP, 0), Killing::certain);
  EXPECT_EQ(ended(0, 128 + SIGTERM), Killing::certain) << "as javac ends";
  EXPECT_EQ(ended(SIGSEGV, 0), Killing::none);
  EXPECT_EQ(ended(0, 1), Killing::none);
  EXPECT_EQ(ended(0, 1, "go: error obtaining buildID for go tool compile: signal: killed\n"),
            Killing::certain);
  const std::string killed = "g++: fatal error: Killed signal terminated program cc1plus\n";
  EXPECT_EQ(ended(0, 1, "    4 |   puts(\"sum: error: 1\");\n" + killed), Killing::certain);
  EXPECT_EQ(ended(0, 1, "    4 | a:1:2: error: named by #line\n" + killed), Killing::claimed);
}

TEST(Java, TellsADeclarationFromACall) {
  const java::JavaOutline outline = java::outline_java(
      "class A { int x = f(1); int g() { return f(2); } }"
      "class B { int[] f(int n) {} } class C { List<Long> f() {} }",
      "f");
  EXPECT_EQ(outline.owners, (Strings{"B", "C"}));
  EXPECT_EQ(outline.public_type, "");
}

class Sources : public testing::Test {
 protected:
  Submission read(const Strings& names, const std::optional<std::string>& language = {}) const {
    std::vector<fs::path> paths;
    for (const std::string& name : names) paths.push_back(scratch.path() / name);
    return read_submission(paths, language, config);
  }

  Layout lay_out_file(const std::string& name, const std::string& text,
                      const std::optional<Signature>& signature = {}) const {
    scratch.write(name, text);
    return lay_out(read({name}), signature);
  }

  std::string fault(const Strings& names) const {
    return refusal([&] { read(names); });
  }

  Scratch scratch;
  Config config = load_config({}, {}, Log(Locale::en, false));
};

TEST_F(Sources, AreDecodedAndTheirLanguageGuessedOrNamed) {
  scratch.write("미로 탐색.cpp", "// \xb0\xa1\r\nint main() {}\r\n");
  config.encoding = {"CP949"};
  const Submission guessed = read({"미로 탐색.cpp"});
  EXPECT_EQ(guessed.files.at(0).name, "미로 탐색.cpp");
  EXPECT_EQ(guessed.files.at(0).text, "// 가\nint main() {}\n");
  EXPECT_EQ(guessed.language->id, "cpp20");
  EXPECT_TRUE(guessed.language_guessed);
  scratch.write("answer.txt", "print(1)");
  EXPECT_EQ(read({"answer.txt"}, "pypy").language->id, "pypy");
  EXPECT_FALSE(read({"answer.txt"}, "pypy").language_guessed);
}

TEST_F(Sources, ThatCannotBeJudgedAreRefusedWithTheReason) {
  config.source_limit = Bytes{20};
  const Files files{{"blank.c", "\xef\xbb\xbf \n"},
                    {"binary.c", "\177ELF\0\0"s},
                    {"big.c", std::string(21, 'x')},
                    {"a.c", std::string(15, 'x')},
                    {"b.c", std::string(15, 'x')},
                    {"a.py", "x"},
                    {"a.txt", "x"},
                    {"only/a.h", "x"},
                    {"two/a.py", "x"},
                    {"two/b.py", "x"}};
  for (const auto& [name, text] : files) scratch.write(name, text);
  EXPECT_THAT(fault({"gone.c"}), HasSubstr("gone.c: No such file"));
  EXPECT_THAT(fault({"blank.c"}), HasSubstr("blank.c is empty"));
  EXPECT_THAT(fault({"binary.c"}), HasSubstr("binary.c is a binary file"));
  EXPECT_THAT(fault({"big.c"}), HasSubstr("big.c is too large"));
  EXPECT_THAT(fault({"a.c", "b.c"}), HasSubstr("together are too large"));
  EXPECT_THAT(fault({"a.c", "a.py"}), HasSubstr("mix C and Python"));
  EXPECT_THAT(fault({"a.txt"}), HasSubstr("pass --language"));
  EXPECT_THAT(fault({"only"}), HasSubstr("holds no source file"));
  EXPECT_THAT(fault({"two"}), HasSubstr("which file starts the program"));
}

TEST_F(Sources, OfAFolderLeaveOutLinksAndBuildProducts) {
  for (const char* name : {"a.hpp", "lib/b.cpp", "main.cpp", "notes.md", "build/probe.cpp"}) {
    scratch.write(fs::path("mine") / name, "x");
  }
  fs::create_symlink(scratch.write("reference.cpp", "x"), scratch.path() / "mine/link.cpp");
  const Layout layout = lay_out(read({"mine"}), {});
  EXPECT_EQ(layout.files, (Files{{"a.hpp", "x"}, {"lib/b.cpp", "x"}, {"main.cpp", "x"}}));
  EXPECT_EQ(layout.sources, (Strings{"main.cpp", "lib/b.cpp"}));
}

TEST_F(Sources, ALoneFileCannotHideALibraryAndKeepsItsNameInMessages) {
  const Layout layout = lay_out_file("heapq.py", "# coding: cp949\nimport heapq\n");
  EXPECT_NE(layout.main, "heapq.py");
  EXPECT_EQ(layout.with_original_names(layout.main + ":2: error"), "heapq.py:2: error");
  EXPECT_FALSE(contains(layout.files.at(layout.main), "coding: cp949"));
  EXPECT_EQ(split_lines(layout.files.at(layout.main)).at(1), "import heapq");
}

TEST_F(Sources, JavaIsJudgedUnderAnyNameWithNotes) {
  const std::string body = " { public static void main(String[] a) {} }";
  const std::string text = "package boj;\npublic class Maze" + body;
  const Layout odd = lay_out_file("2178.java", text);
  EXPECT_EQ(odd.files, (Files{{"Maze.java", text}}));
  EXPECT_EQ(odd.entry, "boj.Maze");
  EXPECT_THAT(odd.departures.at(0).en, HasSubstr("package boj;"));
  EXPECT_THAT(odd.departures.at(1).en, HasSubstr("named Maze"));

  const Layout usual = lay_out_file("a.java", "class Helper" + body + "class Main" + body);
  EXPECT_EQ(usual.entry, "Main");
  EXPECT_TRUE(usual.departures.empty());
  EXPECT_TRUE(lay_out_file("a.java", "public class Main {}").defect);
}

TEST_F(Sources, ACompactJavaFileGetsANameThatNoneOfItsClassesHas) {
  const Layout plain = lay_out_file("1 a.java", "public record P() {}\nvoid main() {}");
  EXPECT_EQ(plain.sources, Strings{"Main.java"});
  EXPECT_EQ(plain.entry, "Main");
  const Layout taken = lay_out_file("a.java", "class Main { void main() {} }\nvoid main() {}");
  EXPECT_NE(taken.entry, "Main");
  EXPECT_EQ(taken.sources, Strings{taken.entry + ".java"});
  EXPECT_TRUE(taken.departures.empty());
}

TEST_F(Sources, ADriverLeavesTheAuthorsTextAlone) {
  for (const char* id : {"c", "cpp20", "java", "python", "javascript"}) {
    const Language& language = config.language(id);
    const std::string name = "mine" + language.extensions.front();
    const std::string text = functions_of(language).starter(puzzle());
    const Layout layout = lay_out_file(name, text, puzzle());
    EXPECT_FALSE(layout.defect) << id;
    EXPECT_EQ(layout.files.at(layout.main), text);
    EXPECT_GT(layout.files.size(), 1U) << id;
    const Layout other = lay_out_file(name, replace_all(text, "solution", "solve"), puzzle());
    EXPECT_THAT(other.defect.value().en, HasSubstr(functions_of(language).declaration(puzzle())));
  }
  EXPECT_THROW(lay_out_file("a.rs", "fn solution() {}", puzzle()), InputError);
}

TEST_F(Sources, TheDriverCallsTheFileThatDefinesTheFunction) {
  scratch.write("main.cpp", "int solution();\nint main() { return solution(); }");
  scratch.write("work.cpp", "int solution() { return 0; }");
  EXPECT_EQ(lay_out(read({"main.cpp", "work.cpp"}), puzzle()).main, "work.cpp");
}

TEST_F(Sources, EveryBuiltInLanguageHasAFamilyInTheList) {
  for (const Language& language : config.languages) {
    const Family& family = family_of(language);
    EXPECT_EQ(family.name, language.family);
    EXPECT_THAT(family.extensions, testing::IsSubsetOf(language.extensions));
    EXPECT_FALSE(family.starter.empty()) << language.id;
  }
}

TEST_F(Sources, OfAUsersOwnLanguageNeedNoFamily) {
  const fs::path settings = scratch.write("own.yaml", R"(
    toolchains: {perl: {command: perl}, newer: {command: /opt/go/bin/go}}
    languages:
      perl: {extensions: [.pl], toolchain: perl, run: [x]}
      go2: {family: other, extensions: [.go2], toolchain: newer, run: [x]}
      snake: {family: python, extensions: [.snake], toolchain: perl, run: [x]})");
  config = load_config({}, settings, Log(Locale::en, false));
  EXPECT_EQ(lay_out_file("a.pl", "print 1;").sources, Strings{"main.pl"});
  EXPECT_THAT(refusal([&] { lay_out_file("a.pl", "x", puzzle()); }),
              HasSubstr("Python or JavaScript, not perl"));
  EXPECT_EQ(family_of(config.language("go2")).name, "go");
  EXPECT_EQ(family_of(config.language("snake")).name, "python");
  scratch.write("own.yaml", "languages: {c: {family: pyton}}");
  EXPECT_THAT(refusal([&] { load_config({}, settings, Log(Locale::en, false)); }),
              HasSubstr("did you mean 'python'?"));
}

TEST(Preamble, StopsAtAnythingThatCouldChangeTheMeaningOfAHeader) {
  const std::pair<const char*, const char*> cases[] = {
      {"#include <vector>\n#include<map>\n # include <vector> // again\nint a;", "map vector"},
      {"// 풀이\n/* a\n b */\n\n#include <set> /* c */\n#include <map>\n", "map set"},
      {"#include <set>\nusing namespace std;\n#include <map>\n", "set"},
      {"#include <set>\n#include \"own.h\"\n#include <map>\n", "set"},
      {"#include <set>\n#include <windows.h>\n#include <map>\n", "set"},
      {"#include <set>\n#define int long long\n#include <map>\n", "set"},
      {"#include <set>\n#pragma GCC optimize(\"O3\")\n#include <map>\n", "set"},
      {"#pragma warning(disable : 4996)\n#include <map>\n", "map"},
      {"#pragma GCC optimize(\"O3\")\n#include <map>\n__int128 a = __builtin_clz(1);", "map"},
      {"#pragma GCC target(\"avx2\")\n#include <map>\n#ifdef __AVX2__\n#endif\n", ""},
      {"#pragma GCC target(\"avx2\")\n#include <map>\n#include <immintrin.h>\n", ""},
      {"#pragma pack(1)\n#include <map>\n", ""},
      {"#pragma GCC poison size\n#include <map>\n", ""},
      {"#define A \\\n#include <map>\n", ""},
      {"#define A /*\n#include <map>\n*/\n", ""},
      {"#if 0\n#include <map>\n#endif\n", ""},
      {"// continued \\\n#include <map>\n", ""},
      {"/* ends *\\\n/\n#define A /* */\n#include <map>\n", ""},
      {"/*/\n#include <map>\n*/", ""},
      {"#include <set> #include <map>\n", ""},
      {"#include <set> /*\n*/ #include <map>\n", ""},
      {"#include_next <map>\n", ""},
      {"#include <map", ""},
  };
  for (const auto& [source, headers] : cases) {
    EXPECT_EQ(join(cpp::preamble_of(source).headers, " "), headers) << source;
  }
  const cpp::Preamble preamble = cpp::preamble_of(
      "#define A\n# define f(x) x\n#pragma GCC target(\"sse4.2\") // fast\n#include <map>\n");
  EXPECT_EQ(join(preamble.macros, " "), "A f");
  EXPECT_EQ(preamble.text(), "#pragma GCC target(\"sse4.2\")\n#include <map>\n");
}

}  // namespace
}  // namespace grader
