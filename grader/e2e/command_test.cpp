// The commands' output, flags and exit statuses, on which users' scripts rely.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

class Command : public testing::Test {
 protected:
  Command() {
    for (const std::string number : {"1", "2", "10"}) {
      shell.write("echo/" + number + ".in", number + "\n");
      shell.write("echo/" + number + ".out", "n " + number + "\n");
    }
  }

  Shell shell;
  const std::string right = "print('n', input())";
  const std::string wrong_on_two = "n = input()\nprint('n', 5 if n == '2' else n)";
};

TEST_F(Command, AnAcceptedResultHasEveryField) {
  const Reply reply =
      shell.judge("./echo", "a.py", right, {"--time-limit", "1s", "--memory-limit", "100 MB"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_EQ(reply.err, "");
  const std::map<std::string, std::string> fields{
      {"/schema", "1"},           {"/problem", "echo"},
      {"/language", "python"},    {"/verdict", "AC"},
      {"/score", "100"},          {"/max_score", "100"},
      {"/time_limit_ms", "5000"}, {"/memory_limit_kib", "237568"},
      {"/compile_output", ""},    {"/notes", "[]"},
      {"/tests/2/name", "10"},    {"/tests/2/verdict", "AC"},
      {"/tests/2/message", ""},   {"/failure", "(absent)"}};
  for (const auto& [pointer, value] : fields) EXPECT_EQ(reply[pointer], value) << pointer;
  EXPECT_GT(std::stoi(reply["/memory_kib"]), 1000);
  EXPECT_GE(std::stoi(reply["/time_ms"]), std::stoi(reply["/tests/0/time_ms"]));
}

TEST_F(Command, TheFirstFailureInTestOrderDecides) {
  const Reply reply = shell.judge("./echo", "a.py", wrong_on_two);
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply["/score"], "0");
  EXPECT_EQ(reply["/tests/1/message"], "line 1, column 3: expected \"2\", got \"5\"");
  EXPECT_EQ(reply["/tests/2/verdict"], "SKIPPED");
  EXPECT_EQ(shell.judge("./echo", "a.py", wrong_on_two, {"--all"})["/tests/2/verdict"], "AC");
  const std::string slow_first = "import time\nassert input() == '1'\ntime.sleep(0.5)";
  EXPECT_EQ(shell.judge("./echo", "a.py", slow_first, {"--jobs", "3"}).verdict(), "WA");
}

TEST_F(Command, TextIsPlainAndInTheLanguageAskedFor) {
  const Strings command{"judge", "./echo", shell.write("a.py", "print('\\x1b[2J')"), "--report",
                        "json=r.json"};
  const Reply english = shell.grader(command);
  EXPECT_THAT(english.out, HasSubstr("echo · a.py · Python\n  ✗  Wrong answer on test 1 of 3\n"));
  EXPECT_THAT(english.out + english.err, Not(HasSubstr("\x1b")));
  EXPECT_EQ(shell.run({"cat", "r.json"}).verdict(), "WA");
  shell.variables["LANG"] = "ko_KR.UTF-8";
  EXPECT_THAT(shell.grader(command).out, HasSubstr("틀렸습니다"));
  EXPECT_THAT(shell.grader({"show", "2178"}).out, HasSubstr("미로 탐색 (maze)"));
  EXPECT_THAT(shell.grader({"show", "boj:2178", "--locale", "en"}).out,
              HasSubstr("Sample input 1\n4 6\n"));
}

TEST_F(Command, ATerminalGetsProgressAndColourUnlessRefused) {
  shell.write("a.py", right);
  const Strings command{"script", "-qec", grader_path() + " judge ./echo a.py", "/dev/null"};
  const std::string screen = shell.run(command).out;
  EXPECT_THAT(screen, HasSubstr("0/3"));
  EXPECT_THAT(screen, HasSubstr("\x1b[1;32mAccepted"));
  shell.variables["NO_COLOR"] = "1";
  EXPECT_THAT(shell.run(command).out, HasSubstr("  ✓✓✓  Accepted"));
}

TEST_F(Command, ComparisonFlagsDecideWhatIsEqual) {
  const std::string two_lines = "print('n'); print(input() + '.0000001')";
  EXPECT_EQ(shell.judge("./echo", "a.py", two_lines).verdict(), "WA");
  EXPECT_EQ(shell.judge("./echo", "a.py", two_lines, {"--compare", "float"}).verdict(), "AC");
  EXPECT_EQ(shell.judge("./echo", "a.py", two_lines, {"--tolerance", "1e-9"}).verdict(), "WA");
  const std::string padded = "print('n', input(), end=' ')";
  EXPECT_EQ(shell.judge("./echo", "a.py", padded, {"--compare", "lines"}).verdict(), "AC");
  EXPECT_EQ(shell.judge("./echo", "a.py", padded, {"--compare", "exact"}).verdict(), "WA");
}

TEST_F(Command, TestFilesSavedOnWindowsGiveTheSameResult) {
  shell.write("echo/1.in",
              "\xef\xbb\xbf"
              "1\r\n");
  shell.write("echo/2.in", "2\r\n");
  shell.write("echo/2.out", std::string("\xff\xfen\0 \0"
                                        "2\0\r\0\n\0",
                                        12));
  const Reply reply =
      shell.judge("./echo", "a.js", "process.stdout.write('n ' + require('fs').readFileSync(0))",
                  {"--compare", "exact"});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
  EXPECT_THAT(reply.err, HasSubstr("1.in starts with a byte order mark"));
  EXPECT_THAT(reply.err, HasSubstr("2.out is saved as UTF-16"));
}

TEST_F(Command, KoreanTestDataIsDecodedUnderAKoreanLocale) {
  shell.write("k/1.in", "\xc1\xa4\xb4\xe4\r\n");
  shell.write("k/1.out", "\xc1\xa4\xb4\xe4 2\r\n");
  const Reply reply = shell.judge("./k", "a.py", "print('정답', len(input()))", {"--locale", "ko"});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
}

TEST_F(Command, RunPassesOutputOnAndReportsTheEnding) {
  const Reply reply = shell.grader({"run", shell.write("a.py", right + "\nexit(7)")}, "4\n");
  EXPECT_EQ(reply.out, "n 4\n");
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.err, HasSubstr("Runtime error: exited with code 7"));
}

TEST_F(Command, ASetIsFoundFromInsideAndUsesTheBundledGenerators) {
  shell.write("problems/first/problem.yaml",
              "aliases: ['course:1']\nreference: first.py\ntests:\n"
              "  - {name: own, generate: 'own {seed}', count: 2}\n");
  shell.write("reference/first.py", "print(input())");
  shell.write("generators/own.cpp",
              "#include <cstdio>\n#include \"gen/random.hpp\"\nint main(int, char** v) { "
              "std::puts(v[1]); }");
  shell.write("config.yaml", "limits: {time: 3s}\nsandbox: {mode: none, paths: [/]}");
  const Reply reply = shell.judge("1", "a.py", "print(1)");
  EXPECT_EQ(reply["/failure/test"], "secret/own-2") << reply;
  EXPECT_EQ(reply["/time_limit_ms"], "11000");
  EXPECT_NE(reply["/sandbox"], "none");
  EXPECT_THAT(reply.err, HasSubstr("cannot change 'sandbox'"));
  EXPECT_EQ(shell.judge("1", "a.py", "print(1)", {"--samples"}).status, 2);
  const Reply list = shell.grader({"list", "--format", "json"});
  EXPECT_EQ(list["/problems/0/id"], "first");
  EXPECT_EQ(list["/problems/5/id"], "tree-diameter");

  shell.write("reference/first.py", "print(1)");
  EXPECT_EQ(shell.judge("first", "a.py", "print(1)").verdict(), "AC") << "a stale answer was used";
  shell.write("reference/first.py", "exit(3)");
  const Reply broken = shell.judge("first", "a.py", "print(1)");
  EXPECT_EQ(broken.status, 3);
  EXPECT_EQ(broken["/score"], "null");
  EXPECT_THAT(broken["/notes"], HasSubstr("first.py failed to make test secret/own-1"));
}

TEST_F(Command, ASheetGivenTwiceIsAUsageError) {
  for (const auto& [command, flag] : {std::pair{"grade", "--roster"},
                                      {"grade", "--gradebook"},
                                      {"grade", "--overrides"},
                                      {"similar", "--roster"},
                                      {"similar", "--gradebook"}}) {
    const Reply reply =
        shell.grader({command, "./echo", "class", "--out", "out", flag, "a.csv", flag, "b.csv"});
    EXPECT_EQ(reply.status, 2);
    EXPECT_EQ(reply.err, fmt::format("grader: {} can be given only once\n", flag));
  }
}

TEST_F(Command, CacheIsWarmedAndCleared) {
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  shell.write("p/problem.yaml", "reference: r.py\ntests: [{name: a, input: '1'}]");
  shell.write("p/r.py", right);
  EXPECT_GE(std::stoi(shell.grader({"cache", "warm", "./p", "--format", "json"})["/entries"]), 3);
  EXPECT_EQ(shell.grader({"cache", "clear", "--format", "json"})["/entries"], "0");
}

}  // namespace
}  // namespace grader::e2e
