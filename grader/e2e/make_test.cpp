// Submissions that `make` builds.

#include "e2e/provided.hpp"

namespace grader::e2e {
namespace {

TEST_F(Provided, MakeBuildsAfreshAndRunsWhatItMade) {
  twice_in_c();
  const std::string rule = "app: main.o twice.o\r\n\t$(CC) -o $@ $^\r\n";
  shell.write("problems/p/problem.yaml",
              "submit: [twice.c, Makefile, '*']\nprovided: [main.c, twice.h]\nbuild: make\n");
  const Reply good = judge_folder({{"twice.c", right}, {"makefile", rule}, {"twice.o", "stale"}});
  EXPECT_EQ(good.verdict(), "AC") << good;
  const Reply broken =
      judge_folder({{"twice.c", "int twice(int n) {\n  return n + n\n}\n"}, {"Makefile", rule}});
  EXPECT_THAT(broken["/compile_output"], HasSubstr("make: ***"));
  EXPECT_THAT(broken["/notes"], HasSubstr("twice.c:2: a semicolon is missing"));
  const std::string binary = open_file("/bin/true").text();
  EXPECT_THAT(
      judge_folder({{"twice.c", right}, {"Makefile", "all:\n"}, {"app", binary}})["/notes/0"],
      HasSubstr("built no program"));
  const std::map<std::string, std::string> two{
      {"twice.c", right}, {"Makefile", "both: app\n\tcp /bin/true other\n" + rule}};
  EXPECT_THAT(judge_folder(two)["/notes/0"], HasSubstr("several programs: app, other"));
  problem(
      "submit: [twice.c, Makefile]\nprovided: [main.c, twice.h]\nbuild: {make: both, program: "
      "app}\n");
  EXPECT_EQ(judge_folder(two).verdict(), "AC");
}

TEST_F(Provided, MakeIsContained) {
  one_test("submit: [a.c, Makefile]\nbuild: make\n");
  shell.write("config.yaml", "schema: 1\nlimits: {compiler: {time: 300ms, disk: 4MiB}}\n");
  const auto with_recipe = [&](const std::string& recipe) {
    return judge_folder({{"a.c", "int a;"}, {"Makefile", "all:\n\t" + recipe + "\n"}});
  };
  EXPECT_THAT(with_recipe("timeout 20 sh -c 'while :; do :; done'")["/notes/0"],
              HasSubstr("stopped at its limit"));
  EXPECT_EQ(with_recipe("for i in 1 2 3; do dd if=/dev/null of=$$i bs=1M seek=3; done").verdict(),
            "CE");
  const Reply peek = with_recipe(
      "cat " + (shell.folder() / shell.write("canary", "sing-song")).string() + " && false");
  EXPECT_THAT(peek["/compile_output"], HasSubstr("cat: "));
  EXPECT_THAT(peek["/compile_output"], Not(HasSubstr("sing-song")));
  shell.write("own.yaml", "schema: 1\ntoolchains: {make: {command: no-such-make}}\n");
  const Reply missing = shell.grader({"judge", "p", "work1", "--config", "own.yaml"});
  EXPECT_EQ(missing.status, 3);
  EXPECT_THAT(missing.out, HasSubstr("apt install make"));
}

TEST_F(Provided, MakeTakesTheLeakCheckAndSanitizers) {
  ONLY_IN_FULL_RUN();
  twice_in_c("provided: [main.c, twice.h, Makefile]\nbuild: make\nleaks: fail\ntests: []\n");
  shell.write("problems/p/Makefile",
              "CFLAGS = -O2\napp: main.o twice.o\n\tgcc -static -s -o $@ $^\n");
  for (const std::string& mode : modes()) {
    shell.variables["XDG_CACHE_HOME"] = shell.folder() / ("cache-" + mode);
    const Reply reply =
        judge("twice.c", "#include <stdlib.h>\nint twice(int n) { malloc(5); return 2 * n; }",
              {"--sandbox", mode});
    EXPECT_THAT(reply["/tests/0/message"],
                HasSubstr("5 bytes in 1 block, first allocated at twice.c:2"))
        << reply;
  }
  shell.explains = true;
  EXPECT_EQ(judge("twice.c",
                  "#include \"twice.h\"\nint twice(int n) { return item(0, n); }")["/crash/line"],
            "2");
  shell.write("problems/p/Makefile", "app: main.o twice.o\n\t/usr/bin/gcc -o $@ $^\n");
  EXPECT_EQ(judge("twice.c", right).verdict(), "JE");
}

}  // namespace
}  // namespace grader::e2e
