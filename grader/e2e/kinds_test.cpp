// Checkers, interactors and subtasks.

#include "e2e/setting.hpp"

namespace grader::e2e {
namespace {

constexpr const char* echo = "print(input())\n";

class Kinds : public InSetting {
 protected:
  /// Judges a Python submission on the one test, whose input is 5 and whose answer is 6.
  Reply judged(const std::string& key, const std::string& source, const std::string& submission,
               const std::string& protocol = "icpc", const Strings& flags = {}) const {
    shell.write("p/problem.yaml",
                fmt::format("limits: {{time: 0.1s}}\n{}: {{program: judge.py, protocol: {}}}\n",
                            key, protocol));
    shell.write("p/judge.py", "import os, sys, time\n" + source + "\n");
    shell.write("p/tests/1.in", "5\n");
    shell.write("p/tests/1.ans", "6\n");
    fs::permissions(shell.folder() / "p", fs::perms::others_all, fs::perm_options::remove);
    Strings command{"judge", "./p",
                    shell.write("main.py", "import os, sys, time\n" + submission + "\n")};
    command.insert(command.end(), flags.begin(), flags.end());
    return grader(command);
  }

  std::string talk(const std::string& interactor, const std::string& submission,
                   const Strings& flags = {}) const {
    const Reply reply = judged("interactor", interactor, submission, "icpc", flags);
    return reply.verdict() + " " + reply["/tests/0/message"];
  }

  /// The interactor may outlast the program by `checker_time`.
  Strings impatient(const std::string& checker_time = "0.2s") const {
    return with_config("limits: {checker: {time: " + checker_time +
                       "}, wall: {factor: 1, extra: 0.1s}}\nlanguages: {python: "
                       "{time: {factor: 1, extra: 0.5s}}}");
  }
};

using testing::StartsWith;

TEST_P(Kinds, AnIcpcCheckerGetsItsFilesAndGivesFeedback) {
  const std::string checker = R"(
assert [open(name).read() for name in sys.argv[1:3]] == ["5\n", "6\n"]
if input() == "7": sys.exit(42)
open(sys.argv[3] + "judgemessage.txt", "w").write("not \x1b[1mseven")
sys.exit(43))";
  EXPECT_EQ(judged("checker", checker, "print(7)").verdict(), "AC");
  const Reply wrong = judged("checker", checker, "print(6)");
  EXPECT_EQ(wrong.verdict(), "WA") << wrong;
  EXPECT_EQ(wrong["/tests/0/message"], "not \\x1b[1mseven");
  EXPECT_EQ(judged("checker", checker, "print(7); sys.exit(1)").verdict(), "RTE");
}

TEST_P(Kinds, ATestlibCheckerGetsItsFilesInItsOwnOrder) {
  const std::string checker =
      R"(sys.exit(0 if [open(name).read() for name in sys.argv[1:]] == ["5\n", "7\n", "6\n"] else "no"))";
  EXPECT_EQ(judged("checker", checker, "print(7)", "testlib").verdict(), "AC");
  EXPECT_EQ(judged("checker", checker, "print(6)", "testlib")["/tests/0/message"], "no");
}

TEST_P(Kinds, ACheckerThatFailsIsAJudgeError) {
  const std::vector<std::pair<const char*, const char*>> checkers{
      {"icpc", "pass"},
      {"icpc", "os.abort()"},
      {"icpc", "while True: pass"},
      {"icpc", "time.sleep(30)"},
      {"icpc", "this is not Python"},
      {"testlib", "int('x')"},
      {"testlib", "print('so far', end='', file=sys.stderr); 1 / 0"},
      {"testlib", "sys.exit(3)"},
      {"testlib", "sys.exit(42)"}};
  for (const auto& [protocol, checker] : checkers) {
    const Reply reply = judged("checker", checker, echo, protocol, impatient());
    EXPECT_EQ(reply.verdict(), "JE") << checker << reply;
    EXPECT_EQ(reply["/score"], "null");
    EXPECT_THAT(reply["/notes/0"], HasSubstr("judge.py"));
  }
}

TEST_P(Kinds, ACheckerMayQuoteATraceback) {
  const Reply reply =
      judged("checker", "sys.exit('got ' + open(sys.argv[2]).read())",
             "import traceback\ntry: 1 / 0\nexcept: print(traceback.format_exc())", "testlib");
  EXPECT_EQ(reply.verdict(), "WA") << reply;
}

constexpr const char* asks_once = R"(
print(open(sys.argv[1]).read().strip(), flush=True)
reply = sys.stdin.readline()
print("got", repr(reply), file=sys.stderr)
sys.exit(42 if reply == "5\n" else 43))";

TEST_P(Kinds, AnInteractorDecides) {
  EXPECT_EQ(talk(asks_once, echo), "AC ");
  EXPECT_EQ(talk(asks_once, "print(open('/dev/stdin').readline().strip())"), "AC ");
  EXPECT_EQ(talk(asks_once, "print(4)"), "WA got '4\\n'");
}

TEST_P(Kinds, ARejectionStandsWhateverFollows) {
  for (const char* afterwards :
       {"os.abort()", "input(); input()", "\nwhile True: pass", "\nwhile True: print(4)"}) {
    EXPECT_THAT(talk(asks_once, std::string("print(4, flush=True); ") + afterwards),
                StartsWith("WA got '4"))
        << afterwards;
  }
}

TEST_P(Kinds, ACrashStandsThoughTheInteractorComplains) {
  EXPECT_THAT(talk(asks_once, "os.abort()"), StartsWith("RTE"));
  EXPECT_THAT(talk("input()", "sys.exit(1)"), StartsWith("RTE"));
  EXPECT_THAT(talk(asks_once, "print(input(), flush=True); time.sleep(0.1); sys.exit(1)"),
              StartsWith("RTE"));
}

TEST_P(Kinds, AnEarlyExitIsForTheInteractorToJudge) {
  EXPECT_EQ(talk(asks_once, "pass"), "WA got ''");
  EXPECT_EQ(talk("sys.stdin.read(); print('x' * 1000000, flush=True); sys.exit(42)", "pass"),
            "AC ");
  EXPECT_EQ(talk("sys.exit(42)", "time.sleep(0.1); print('x' * 1000000)"), "AC ");
}

TEST_P(Kinds, OneDeadlineCoversBothSides) {
  EXPECT_THAT(
      talk(asks_once, "sys.stdout.write(input() + '\\n'); sys.stdin.read()", impatient("5s")),
      testing::AllOf(StartsWith("TLE"), HasSubstr("flush")));
  EXPECT_THAT(talk("while sys.stdin.readline(): print(1, flush=True)\nsys.exit(43)",
                   "while True: print(1, flush=True); input(); time.sleep(0.001)", impatient("5s")),
              StartsWith("TLE"));
  EXPECT_THAT(talk("while sys.stdin.read(1): pass\nsys.exit(43)",
                   "for i in range(100000): print('1' * 10000)", impatient("5s")),
              testing::AllOf(StartsWith("TLE"), Not(HasSubstr("flush"))));
  EXPECT_THAT(talk(asks_once, "while time.process_time() < 0.75: pass\nprint(4)", impatient("5s")),
              StartsWith("TLE"));
  for (const char* interactor : {"while True: pass", "time.sleep(30)", "os.abort()"}) {
    EXPECT_THAT(talk(interactor, echo, impatient()), StartsWith("JE")) << interactor;
  }
}

TEST_P(Kinds, AFloodCountsThoughTheInteractorCatchesUpOnceItEnds) {
  const Strings roomy = with_config(
      "limits: {output: 64GiB, wall: {factor: 1, extra: 0.1s}}\nlanguages: {python: {time: "
      "{factor: 1, extra: 0.5s}}}");
  EXPECT_THAT(talk("while os.read(0, 8192): sum(range(500))\nsys.exit(43)",
                   "while True: os.write(1, b'1' * 1000000)", roomy),
              testing::AllOf(StartsWith("TLE"), Not(HasSubstr("flush"))));
}

TEST_P(Kinds, AStoppedProgramDoesNotWaitForItsSlowInteractor) {
  // Working through either backlog would take the interactor past its own limit, which is JE.
  for (const char* reply : {"print(0, flush=True)", "pass"}) {
    EXPECT_THAT(talk(fmt::format("for line in sys.stdin: time.sleep(0.05); {}", reply),
                     "while True: print('? 1', flush=True)", impatient()),
                testing::AllOf(StartsWith("TLE"), Not(HasSubstr("flush"))))
        << reply;
  }
  EXPECT_THAT(talk("for line in sys.stdin: time.sleep(0.05); print(0, flush=True)",
                   "print('? 1\\n' * 500, flush=True)\nwhile True: input()", impatient()),
              testing::AllOf(StartsWith("TLE"), Not(HasSubstr("flush"))));
  EXPECT_THAT(talk("time.sleep(30)", "os.abort()", impatient()), StartsWith("RTE"));
}

TEST_P(Kinds, EitherSideMayCloseItsOutputAndGoOn) {
  EXPECT_EQ(talk("os.write(1, b'1 2'); os.close(1)\nsys.exit(42 if input() == '3' else 43)",
                 "print(sum(map(int, sys.stdin.read().split())))"),
            "AC ");
  EXPECT_EQ(talk("print(sys.stdin.read(), flush=True); sys.exit(42)",
                 "os.write(1, b'7'); os.close(1)\nassert input() == '7'"),
            "AC ");
}

TEST_P(Kinds, AnInteractorMayTakeItsTimeToRule) {
  EXPECT_THAT(
      talk("input(); os.close(1); time.sleep(0.6); sys.exit(43)", "print(9, flush=True); input()"),
      StartsWith("WA"));
  EXPECT_THAT(talk("sys.stdin.readline(); time.sleep(1.5); sys.exit(43)",
                   "sys.stdout.write('1\\n'); sys.stdin.read()", impatient()),
              testing::AllOf(StartsWith("TLE"), HasSubstr("flush")));
}

TEST_P(Kinds, ACheckerGetsBothTextsWithTheSameLineEnds) {
  const char* same_bytes =
      "sys.exit(0 if open(sys.argv[2], 'rb').read() == open(sys.argv[3], 'rb').read() else 1)";
  for (const char* submission : {"print(6, end='\\r\\n')", "print(6)"})
    EXPECT_EQ(judged("checker", same_bytes, submission, "testlib").verdict(), "AC") << submission;
}

TEST_P(Kinds, ALongAnswerIsNotToBlameForItsInteractor) {
  EXPECT_THAT(talk("while time.process_time() < 0.8: pass\ninput()\nsys.exit(42)",
                   "print('1' * 400000)", impatient()),
              StartsWith("JE"));
  EXPECT_THAT(talk("x = b'x' * (200 << 20)", "print('1' * 100000)",
                   with_config("limits: {checker: {memory: 32MiB}}")),
              StartsWith("JE"));
}

TEST_P(Kinds, TheOutputLimitHoldsInAConversation) {
  EXPECT_THAT(talk("while os.read(0, 1 << 16): pass\nsys.exit(43)",
                   "while True: print('1' * 10000)", with_config("limits: {output: 1MiB}")),
              StartsWith("OLE"));
}

INSTANTIATE_TEST_SUITE_P(All, Kinds, testing::ValuesIn(settings()), name_of);

TEST(TestlibInteractor, HandsItsLogToTheChecker) {
  const Shell shell;
  shell.write("p/problem.yaml",
              "interactor: {program: i.py, protocol: testlib}\nchecker: {program: c.py, protocol: "
              "testlib}\n");
  shell.write("p/i.py", "import sys\nopen(sys.argv[2], 'w').write(input())\n");
  shell.write("p/c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != 'yes')\n");
  shell.write("p/tests/1.in", "\n");
  EXPECT_EQ(shell.judge("./p", "a.py", "print('yes')").verdict(), "AC");
  EXPECT_EQ(shell.judge("./p", "a.py", "print('no')").verdict(), "WA");
}

TEST(Subtasks, GivePointsForWhatPasses) {
  const Shell shell;
  shell.write("p/problem.yaml", R"(reference: same.py
subtasks: [{name: a, points: 10}, {name: b, points: 20}, {name: c, points: 5, needs: a}, {name: d, points: 15}]
tests:
  - {name: d, input: "5"}
  - {name: a1, input: "1", subtask: a}
  - {name: a2, input: "2", subtask: a}
  - {name: c, input: "4", subtask: c}
)");
  shell.write("p/same.py", echo);
  shell.write("p/tests/b/1.in", "3\n");
  const auto wrong_on = [&](int input) {
    return shell.judge("./p", "a.py",
                       fmt::format("n = int(input())\nprint(0 if n == {} else n)\n", input));
  };
  EXPECT_EQ(wrong_on(0)["/score"], "50");
  EXPECT_EQ(wrong_on(3)["/score"], "30");
  const Reply reply = wrong_on(1);
  EXPECT_EQ(reply.verdict(), "WA");
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply["/score"], "35") << reply;
  EXPECT_EQ(reply["/max_score"], "50");
  EXPECT_EQ(reply["/failure/test"], "secret/a1");
  EXPECT_EQ(reply["/subtasks/2/verdict"], "SKIPPED");
  Strings verdicts;
  for (int i = 0; i < 5; ++i) verdicts.push_back(reply[fmt::format("/tests/{}/verdict", i)]);
  EXPECT_EQ(join(verdicts, " "), "WA SKIPPED AC SKIPPED AC");
}

}  // namespace
}  // namespace grader::e2e
