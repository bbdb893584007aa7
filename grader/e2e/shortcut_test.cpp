// Precompiled headers and the Java compiler's archive: when they are made and used, and that they
// change no result.

#include <fcntl.h>
#include <sys/file.h>

#include "e2e/setting.hpp"

namespace grader::e2e {
namespace {

constexpr const char* in_use = "-include grader_shortcut";

/// The one entry in the cache that nobody may write.
fs::path shortcut_in(const Shell& shell) {
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(shell.variables.at("XDG_CACHE_HOME") + "/grader/v1", absent)) {
    if (entry.status(absent).permissions() == static_cast<fs::perms>(0444)) return entry.path();
  }
  return {};
}

class Shortcut : public InSetting {
 protected:
  Shortcut() { shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache"; }
};

TEST_P(Shortcut, IsUsedOnceWarmedAndCannotBeWritten) {
  shell.write("a.cpp", "#include <cstdio>\nint main() { puts(\"a\"); }");
  EXPECT_THAT(grader({"run", "a.cpp", "--verbose"}).err, Not(HasSubstr(in_use)));
  EXPECT_EQ(shortcut_in(shell), "") << "GRADER_BACKGROUND is off";
  ASSERT_EQ(grader({"cache", "warm", "--headers", "cstdio"}).status, 0);
  shell.write("a.cpp", "#include <cstdio>\nint main() { puts(\"b\"); }");
  const Reply reply = grader({"run", "a.cpp", "--verbose"});
  EXPECT_EQ(reply["/output"], "b\n");
  EXPECT_EQ(split_lines(reply.err).size(), 1U) << "it was compiled again without" << reply;
  EXPECT_THAT(reply.err, HasSubstr(in_use));

  // Not even a compiler that a source had taken over could change it.
  const std::string script = shell.write("c.yaml", R"(
toolchains: {sh: {command: /bin/sh, paths: [/bin, /usr/bin]}}
languages:
  cpp20:
    toolchain: sh
    linkers: []
    compile: ["{tool}", -c, 'echo made >out/shortcut; test -e *.gch || exit 0;
              { chmod 666 *.gch; echo changed >>*.gch; echo changed >>/proc/self/fd/3;
                echo changed >&3; } 2>/dev/null; grep -qx made *.gch']
)");
  ASSERT_EQ(grader({"cache", "clear"}).status, 0);
  ASSERT_EQ(grader({"cache", "warm", "--headers", "cstdio", "--config", script}).status, 0);
  ASSERT_NE(shortcut_in(shell), "");
  EXPECT_EQ(open_file(shortcut_in(shell)).text(), "made\n");
}

TEST_P(Shortcut, ServesTheJavaCompiler) {
  ASSERT_EQ(grader({"cache", "warm", "--language", "java"}).status, 0);
  shell.write("Main.java", "class Main { public static void main(String[] a) {} }");
  const Reply reply = grader({"run", "Main.java", "--verbose"});
  EXPECT_EQ(reply.verdict(), "AC");
  EXPECT_EQ(split_lines(reply.err).size(), 1U) << reply;
  EXPECT_THAT(reply.err, HasSubstr("SharedArchiveFile"));
}

INSTANTIATE_TEST_SUITE_P(Modes, Shortcut, testing::ValuesIn(settings()), name_of);

class Header : public testing::Test {
 protected:
  Header() { shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache"; }

  Reply run(const std::string& source, const Strings& flags = {}) const {
    Strings arguments{"run", shell.write("a.cpp", source), "--format", "json", "--verbose"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return shell.grader(arguments);
  }

  Shell shell;
};

TEST_F(Header, NeverChangesTheResult) {
  for (const char* headers : {"bits/stdc++.h", "iostream"}) {
    ASSERT_EQ(shell.grader({"cache", "warm", "--headers", headers}).status, 0);
  }
  const Strings plain{"--config", shell.write("plain.yaml",
                                              "languages: {cpp20: {precompiled_headers: [], "
                                              "linkers: [], environment: [OWN_BUILD=1]}}")};
  const std::pair<std::string, bool> sources[] = {
      {"/* 1 */ #include <bits/stdc++.h>\nint main() { int unused; std::cout << __LINE__; }", true},
      {"#include <iostream>\nusing namespace std;\nint visit[3];\nint main() { cout << visit[1]; }",
       true},
      {"#include <cmath>\n#include <iostream>\nint main() { std::cout << 1 + std::string(); }",
       true},
      {"#include <iostream>\nint main() { std::cout << std::vector<int>().size(); }", true},
      {"#include <iostream>\nint getpid[3];\nint main() { std::cout << getpid[1]; }", true},
      {"#include <cstdio>\nint main() { std::cout << 1; }", false},
      {"#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(false); }", true},
      {"#define ONLINE_JUDGE 0\n#include <iostream>\nint main() { std::cout << ONLINE_JUDGE; }",
       true},
      {"#define width 7\n#include <iostream>\nint main() { std::cout << width; }", true},
      {"#define LAND 1\n#include <iostream>\nint main() { int a = LAND.; std::cout << LAND; }",
       true},
      {"#pragma pack(1)\n#include <iostream>\nint main() { printf(\"%zu\", alignof(tm)); }", false},
      {"// \\\n#include <iostream>\nint main() { std::cout << 1; }", false},
  };
  for (const auto& [source, applies] : sources) {
    const Reply quick = run(source);
    const Reply slow = run(source, plain);
    // A later compile may be of a mended source, to test a hint.
    const std::string first =
        quick.err.substr(0, quick.err.find('\n', quick.err.find("compiling")));
    EXPECT_EQ(contains(first, in_use), applies) << source << quick;
    EXPECT_THAT(slow.err, testing::AllOf(HasSubstr("compiling"), Not(HasSubstr(in_use))));
    for (const char* field : {"/verdict", "/output", "/compile_output"}) {
      EXPECT_EQ(quick[field], slow[field]) << source;
    }
  }
}

TEST_F(Header, ADamagedOneIsDropped) {
  ASSERT_EQ(shell.grader({"cache", "warm", "--headers", "cstdio"}).status, 0);
  const fs::path file = shortcut_in(shell);
  fs::permissions(file, fs::perms::owner_all);
  fs::resize_file(file, fs::file_size(file) / 2);
  const Reply reply = run("#include <cstdio>\nint main() { puts(\"a\"); }");
  EXPECT_EQ(reply["/output"], "a\n");
  EXPECT_THAT(reply.err, testing::AllOf(HasSubstr("damaged"), Not(HasSubstr(in_use))));
}

class Background : public Header {
 protected:
  Background() {
    shell.variables.erase("GRADER_BACKGROUND");
    // Only a source's own headers, which are quick to make.
    shell.write("settings/grader/config.yaml", "languages: {cpp20: {precompiled_headers: [set]}}");
    fs::create_directories(folder);
    lock = Fd(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  }

  bool has_ended() const {
    return eventually([&] { return flock(lock.get(), LOCK_EX | LOCK_NB) == 0; }) &&
           flock(lock.get(), LOCK_UN) == 0;
  }

  /// The commands of its compiles.
  Strings compiles_of(const std::string& source, const std::string& output) const {
    const Reply reply = run(source);
    EXPECT_EQ(reply["/output"], output) << reply;
    EXPECT_TRUE(has_ended());
    Strings lines = split_at(reply.err, '\n');
    std::erase_if(lines, [](const std::string& line) { return !contains(line, "compiling"); });
    return lines;
  }

  fs::path folder = shell.folder() / "cache/grader";
  Fd lock;
};

TEST_F(Background, OneJobAtATimeMakesTheHeaderThatARunLacked) {
  const std::string source = "#include <cstdio>\nint main() { puts(\"a\"); }";
  ASSERT_EQ(flock(lock.get(), LOCK_EX), 0);
  EXPECT_THAT(run(source).err, Not(HasSubstr("background")));
  ASSERT_EQ(flock(lock.get(), LOCK_UN), 0);
  EXPECT_THAT(run(source).err, HasSubstr("in the background"));
  ASSERT_TRUE(has_ended());
  EXPECT_THAT(compiles_of("#define _CRT_SECURE_NO_WARNINGS\n" + source, "a\n"),
              testing::ElementsAre(HasSubstr(in_use)));
}

TEST_F(Background, AHeaderAfterPragmasIsOptimisedByThem) {
  const std::string source =
      "#pragma GCC optimize(\"Ofast\")\n#include <cstdio>\n#include <cmath>\n"
      "int main() { volatile double zero = 0; printf(\"%d\", std::isnan(zero / zero)); }";
  compiles_of(source.substr(source.find("#include")), "1");
  const std::string plain = run(source)["/output"];
  ASSERT_TRUE(has_ended());
  EXPECT_THAT(compiles_of(source + "\n", plain), testing::ElementsAre(HasSubstr(in_use)));
  EXPECT_THAT(compiles_of(source + "\n#ifdef __FAST_MATH__\n#endif\n", plain),
              testing::ElementsAre(testing::Not(HasSubstr(in_use))));
}

TEST_F(Background, AWarningOrAnOlderStandardCostsNoRepeatedCompile) {
  const std::string source = "#include <cstdio>\nint main() { puts(\"a\"); }\n";
  compiles_of(source, "a\n");
  EXPECT_THAT(compiles_of(source + "int requires;", "a\n"),
              testing::ElementsAre(HasSubstr(in_use), HasSubstr("gnu++17")));
  EXPECT_THAT(compiles_of(source + "long requires;", "a\n"),
              testing::ElementsAre(HasSubstr(in_use), HasSubstr(in_use)));
  EXPECT_THAT(compiles_of(source + "void f() { char b[2]; fread(b, 1, 9, stdin); }", "a\n"),
              testing::ElementsAre(HasSubstr(in_use)));
}

TEST_F(Background, ACacheThatIsRemovedStaysSo) {
  EXPECT_THAT(run("#include <iostream>\nint main() {}").err, HasSubstr("in the background"));
  fs::rename(folder, shell.folder() / "removed");
  ASSERT_TRUE(has_ended());
  EXPECT_FALSE(fs::exists(folder));
}

}  // namespace
}  // namespace grader::e2e
