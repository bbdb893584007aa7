// What differs between toolchains, their versions and machines, and must not change a verdict.

#include "e2e/setting.hpp"
#include "e2e/sum.hpp"

namespace grader::e2e {
namespace {

constexpr const char* go_three = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }\n";

/// Compilations under `--verbose`.
std::size_t compilations_in(const Reply& reply) {
  const auto lines = split_lines(reply.err);
  return std::count_if(lines.begin(), lines.end(),
                       [](std::string_view line) { return contains(line, "compiling: "); });
}

class Toolchain : public Sum {
 protected:
  void configure(const std::string& yaml) const {
    shell.write("settings/grader/config.yaml", yaml);
  }

  /// A pass that is killed once for each line of the file `kills`, and otherwise runs `real`.
  std::string doomed_pass(const std::string& name, const std::string& real,
                          const std::string& only_if = "true") const {
    const std::string path = shell.write(
        name, fmt::format(
                  "#!/bin/sh\nif [ -s {0} ] && {2}; then\n"
                  "sed -i 1d {0}; case $0 in */cc1) echo .cfi_startproc; esac; kill -KILL $$; fi\n"
                  "exec {1} \"$@\"\n",
                  (shell.folder() / "kills").string(), real, only_if));
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  void expect_repeat_then_judge_error(const std::string& name, const std::string& source) const {
    const auto killed = [&](const char* kills, const char* verdict, const std::string& text) {
      shell.write("kills", kills);
      const Reply reply = expect(verdict, name, text, {"--sandbox", "none"});
      EXPECT_EQ(open_file(shell.folder() / "kills").size(), 0) << reply;
      return reply["/notes"];
    };
    EXPECT_THAT(killed("1\n2\n", "JE", source), HasSubstr("killed the compiler twice"));
    killed("1\n", "AC", source);
  }

  bool has_java_25() const {
    const Strings version = split_words(shell.run({"javac", "-version"}).out);
    return version.size() > 1 && std::stoi(version[1]) >= 25;
  }
};

TEST_F(Toolchain, AKilledPassOfGccIsRepeatedAndThenAJudgeError) {
  for (const std::string pass : {"cc1", "as", "ld"}) {
    const std::string real(trim(shell.run({"gcc", "-print-prog-name=" + pass}).out));
    const fs::path folder = fs::path(doomed_pass(pass + "/" + pass, real)).parent_path();
    configure("languages: {c: {linkers: [], compile: ['{tool}', -Wall, -pipe, -B" +
              folder.string() + ", '{sources}', -o, out/program]}}");
    expect_repeat_then_judge_error(
        "a.c", "#include <stdio.h>\nint main(void) { int unused; puts(\"3\"); }");
  }
}

TEST_F(Toolchain, AKilledPassIsSeenBehindAFloodOfWarnings) {
  const fs::path folder = fs::path(doomed_pass("ld/ld", "ld")).parent_path();
  configure("languages: {c: {linkers: [], compile: ['{tool}', -B" + folder.string() +
            ", '{sources}', -o, out/program]}}");
  std::string source = "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n";
  for (int i = 0; i < 600; ++i) source += "#warning " + std::string(40, '.') + "\n";
  shell.write("kills", "1\n2\n3\n");
  expect("JE", "a.c", source, {"--sandbox", "none"});
  shell.write("kills", "1\n2\n");
  expect("AC", "a.c", source, {"--sandbox", "none"});
}

TEST_F(Toolchain, AKilledLinkerOfRustIsRepeatedAndThenAJudgeError) {
  const std::string ld = fs::path(doomed_pass("ld/ld.bfd", "ld.bfd")).parent_path();
  for (const std::string& flags :
       {"-Clinker=" + doomed_pass("cc", "cc"), "-Clink-arg=-fuse-ld=bfd, -Clink-arg=-B" + ld}) {
    configure("languages: {rust: {compile: ['{tool}', '{main}', -o, out/program, " + flags + "]}}");
    expect_repeat_then_judge_error("a.rs", "fn main() { let unused = 1; println!(\"3\"); }");
  }
}

TEST_F(Toolchain, AKilledPassOfGoIsRepeatedAndThenAJudgeError) {
  const std::string tool =
      doomed_pass("tool", "", "echo \"$*\" | grep -qf " + (shell.folder() / "target").string());
  configure("languages: {go: {compile: ['{tool}', build, -toolexec=" + tool +
            ", -o, out/program, '{sources}']}}");
  shell.write("kills", "");
  expect("AC", "a.go", go_three, {"--sandbox", "none"});
  for (const std::string target : {"/compile -o", "/link -o"}) {
    shell.write("target", target);
    expect_repeat_then_judge_error("a.go", go_three + ("// " + target));
  }
}

TEST_F(Toolchain, ASourceCannotImitateAKilledPass) {
  const std::string report = "gcc: fatal error: Killed signal terminated program cc1";
  const std::string lines = "\\n" + report + "\\ncompilation terminated.\\n";
  const std::string says = "#line 1 \"absent\"\n#pragma message \"" + lines + "\"\n";
  std::string flood;
  for (int i = 0; i < 600; ++i) flood += "#warning " + std::string(40, '.') + "\n";
  for (const std::string& source :
       {"#error " + report, "#error\n" + says, says + "#error", flood + "#error\n" + flood + says,
        "__asm__(\".print \\\"" + report + "\\\"\\n.err\");", says + "int f(void);",
        std::string("#line 0 \"gcc\"\n#include \"Killed signal terminated program cc1\"")}) {
    expect("CE", "a.c", source);
  }
  for (const char* rest : {"", "\\n  |"}) {
    expect("CE", "a.rs",
           fmt::format("compile_error!(\"linking with `cc` failed: signal: 9 (SIGKILL){}\");\n"
                       "fn main() {{}}",
                       rest));
  }
  expect("CE", "a.go", "package main\nimport \"a: /compile: signal: killed\"\nfunc main() {}");
  expect("CE", "a.java", "class Main { " + report + "\n public static void main(String[] a) {} }");
}

TEST_F(Toolchain, GosLibraryIsBuiltOnceAndOutsideTheSubmissionsLimits) {
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  configure("limits: {compiler: {time: 1ms}}");
  const Reply first = shell.grader({"run", shell.write("a.go", go_three), "--verbose"});
  EXPECT_EQ(compilations_in(first), 2U) << "the library's, and then the source's" << first;
  // With -x, Go shows each package that it compiles.
  configure("languages: {go: {compile: ['{tool}', build, -x, -o, out/program, '{sources}']}}");
  const auto expect_compilations = [&](std::size_t count, const std::string& source) {
    const Reply reply = expect("AC", "a.go", source, {"--verbose"});
    EXPECT_EQ(compilations_in(reply), count) << reply.err;
    EXPECT_THAT(reply["/compile_output"], HasSubstr(" -p main "));
    for (const char* package : {" -p fmt ", " -p runtime ", " -p text/tabwriter "})
      EXPECT_THAT(reply["/compile_output"], Not(HasSubstr(package)));
  };
  const std::string rare =
      replace_all(go_three, "import \"fmt\"", "import (\n\"fmt\"\n_ `text/tabwriter`\n)");
  expect_compilations(2, go_three);
  expect_compilations(1, std::string(go_three) + "// another");
  expect_compilations(2, rare);
  expect_compilations(1, rare + "// another");
  for (const char* package : {"fmtt", "container", "syscall/js"}) {
    expect("CE", "a.go", replace_all(rare, "text/tabwriter", package));
  }
}

TEST_F(Toolchain, GoWorksWithoutACacheAndAFailedLibraryIsAJudgeError) {
  shell.variables["XDG_CACHE_HOME"] = shell.write("not-a-folder", "");
  expect("AC", "a.go", go_three);
  configure("languages: {go: {compile: ['{tool}', build, -absent, '{sources}']}}");
  EXPECT_THAT(expect("JE", "a.go", go_three)["/notes"], HasSubstr("Go's standard library"));
}

TEST_F(Toolchain, GosArraysThatAreTooLargeTogetherAreAMatterOfMemory) {
  expect("MLE", "a.go",
         "package main\nvar a, b [1500000000]byte\nfunc main() { for i := 0; i < 1<<29; i += 4096 "
         "{ a[i]++; b[i]++ } }");
}

TEST_F(Toolchain, JavaOf25IsJudgedOrElseTheOldJdkIsNamed) {
  const bool is_new = has_java_25();
  for (const char* source :
       {"void main() { System.out.println(3); }",
        "record P(int a, int b) {}\npublic class Main { int f(P p) { return p.a() + p.b(); } }\n"
        "int[] unused = {1};\nvoid main() { var w = IO.readln().split(\" \");\n"
        "IO.println(new Main().f(new P(Integer.parseInt(w[0]), List.of(2).get(0)))); }",
        "public static void main(String[] a) { System.out.println(3); }",
        "class Main { void main() { System.out.println(3); } }",
        "class Main { public void main(String[] a) { System.out.println(3); } }",
        "class Main { public static void main(String[] a) { IO.println(3); } }",
        "import module java.base;\n"
        "class Main { public static void main(String[] a) { System.out.println(3); } }"}) {
    const Reply reply = expect(is_new ? "AC" : "CE", "1번 답.java", source);
    EXPECT_THAT(reply["/notes"], HasSubstr(is_new ? "[]" : "needs Java 25 or later"));
    EXPECT_TRUE(!is_new || reply["/compile_output"].empty()) << reply;
  }
  const Reply crash = expect(is_new ? "RTE" : "CE", "답.java", "void main() {\nint a = 1 / 0; }");
  EXPECT_THAT(crash[is_new ? "/failure/stderr" : "/compile_output"], HasSubstr("답.java:"));
}

TEST_F(Toolchain, OlderJavaIsNotTakenForNew) {
  for (const char* source :
       {"class IO { static void println(int n) { System.out.println(n); } }\n"
        "class Main { static public void main(String... a) { IO.println(3); } }",
        "interface Main { static void main(String[] a) { System.out.println(3); } }",
        "class A { void main() { System.out.println(3); } }\n"
        "class B { public static void main(String[] a) { new A().main(); } }"}) {
    EXPECT_THAT(expect("AC", "a.java", source)["/notes"], Not(HasSubstr("Java 25")));
  }
  EXPECT_THAT(
      expect("CE", "a.java", "class Main { } public static void main(String[] a) {} }")["/notes"],
      Not(HasSubstr("Java 25")));
}

TEST_F(Toolchain, CharHasASignAndProductsAreRounded) {
  // The pragma gives x86 the instruction that ARM always has.
  const std::string source = R"(#include <stdio.h>
#ifdef __x86_64__
#define FUSES __builtin_cpu_supports("fma")
__attribute__((target("fma")))
#else
#define FUSES 1
#endif
double excess(double a, double b) { return a * a - b; }
int main(void) {
  volatile double a = 0.1, b = a * a;
  printf("%d\n", (char)255 + 4 + (FUSES && excess(a, b) != 0));
})";
  expect("AC", "a.c", source);
  expect("AC", "a.cpp", source);
}

TEST_F(Toolchain, PythonsIntegersMayBeOfAnyLength) {
  const std::string source = "n = " + std::string(5000, '9') + "\nprint(int(str(n + 4)) - n - 1)";
  for (const char* language : {"python", "pypy"})
    expect("AC", "a.py", source, {"--language", language});
}

class EveryMode : public InSetting {};

TEST_P(EveryMode, OffersStandardInputAsFromTheRootFolder) {
  shell.write("t/1.in", "1\n");
  shell.write("t/1.out", "1 1 1\n");
  shell.write("t/2.in", "2\n");
  shell.write("t/2.out", "2 2 2\n");
  shell.write("a.js",
              "console.log(...['./dev/stdin', 'dev/stdin', '../dev/stdin'].map(\n"
              "  (name) => require('fs').readFileSync(name, 'utf8').trim()));");
  EXPECT_EQ(grader({"judge", "./t", "a.js", "--jobs", "1"}).verdict(), "AC");
  EXPECT_EQ(grader({"run", "a.js"}, "7")["/output"], "7 7 7\n");
  EXPECT_EQ(shell.grader({"run", "a.js", "--sandbox", "none"}, "7").out, "7 7 7\n");
}

TEST_P(EveryMode, CompilesGo) {
  shell.write("a.go", go_three + ("// " + testing::PrintToString(GetParam())));
  const Reply reply = grader({"run", "a.go"});
  EXPECT_EQ(reply["/output"], "3\n") << reply;
}

INSTANTIATE_TEST_SUITE_P(Modes, EveryMode, testing::ValuesIn(settings()), name_of);

}  // namespace
}  // namespace grader::e2e
