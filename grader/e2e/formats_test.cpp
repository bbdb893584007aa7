// Judging with other judges' packages.

#include "e2e/packages.hpp"
#include "e2e/setting.hpp"

namespace grader::e2e {
namespace {

constexpr const char* accepts_any_input = "import sys\nsys.exit(42)\n";

class Formats : public testing::Test {
 protected:
  void lay_icpc(const std::string& settings, const Tree& files) const {
    lay(shell, "p", {{"problem.yaml", settings}, {"input_validators/v.py", accepts_any_input}});
    lay(shell, "p", files);
  }

  Reply verify() const { return shell.grader({"verify", "./p", "--format", "json"}); }

  Shell shell;
  const std::string of_2025 = "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n";
};

TEST_F(Formats, LegacyGroupsScoreAndTheTimeLimitIsDerived) {
  lay_icpc(
      "type: scoring\nvalidator_flags: float_tolerance 0.01\nlimits: {time_multiplier: 1}\n",
      {{"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100"},
       {"data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"},
       {"data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 30\ngrader_flags: min"},
       {"data/secret/b/testdata.yaml", "on_reject: break\naccept_score: 70\ngrader_flags: min"},
       {"submissions/accepted/slow.py",
        std::string("import time\nwhile time.process_time() < 1.1: pass\n") + doubles},
       {"submissions/partially_accepted/small.py", doubles_small_numbers}});
  lay_tests(shell, "p/data", {{"secret/a/1", 3}, {"secret/b/1", 500}});
  const Reply reply = shell.judge("./p", "main.py", "print(2.001 * int(input()))");
  EXPECT_EQ(reply.verdict() + " " + reply["/score"], "AC 100") << reply;
  EXPECT_EQ(outcome(shell, "./p", doubles_small_numbers), "WA 30");
  EXPECT_EQ(reply["/time_limit_ms"], "2000");
  EXPECT_EQ(verify().status, 0);
}

TEST_F(Formats, ALegacyAcceptedSubmissionMayLosePointsThatItsPackageForgives) {
  lay_icpc("type: scoring\nlimits: {time_limit: 2}",
           {{"data/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept\nrange: 0 2"},
            {"data/secret/testdata.yaml", "on_reject: continue"},
            {"submissions/accepted/small.py", doubles_small_numbers}});
  lay_tests(shell, "p/data", {{"secret/1", 3}, {"secret/2", 500}});
  const Reply forgiven = verify();
  EXPECT_EQ(forgiven.status, 0) << forgiven;
  EXPECT_THAT(forgiven.out, HasSubstr("fail a test and lose points"));
  shell.write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 2");
  EXPECT_EQ(verify().status, 1);
}

TEST_F(Formats, ADomjudgePackageLetsAProgramRunOnPastTheOutputLimit) {
  lay_icpc("limits: {time_limit: 1, output: 1}", {});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  const auto verdict_of = [&](const std::string& body) {
    return shell.judge("./p", "main.c", "#include <stdio.h>\nint main(void) {" + body + "}")
        .verdict();
  };
  const std::string endless = R"(for (;;) puts("6");)";
  const std::string too_much = R"(for (int i = 0; i < 1 << 20; ++i) puts("6");)";
  EXPECT_EQ(verdict_of(endless), "OLE");
  shell.write("p/.timelimit", "1");
  EXPECT_EQ(verdict_of(endless), "TLE");
  EXPECT_EQ(verdict_of(too_much), "OLE");
  EXPECT_EQ(verdict_of(too_much + "return 3;"), "RTE");
}

TEST_F(Formats, ASubmissionThatCannotRunHereSetsNoTimeLimit) {
  lay_icpc("", {{"domjudge-problem.ini", ""},
                {"submissions/accepted/old.py", "import not_installed\n"},
                {"submissions/accepted/older.py", "print 6\n"}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  const Reply reply = shell.judge("./p", "main.py", doubles);
  EXPECT_EQ(reply["/time_limit_ms"], "10000");
  EXPECT_THAT(reply.err, HasSubstr("old.py does not count for the time limit"));
  EXPECT_THAT(reply.err, HasSubstr("older.py does not count for the time limit: its language"));
}

TEST_F(Formats, AFailureUnderAShellsLimitIsNotRememberedWithoutIt) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer cannot start under a limit on address space";
#endif
  lay_icpc(
      "limits: {time_limit: 2}",
      {{"submissions/accepted/roomy.py",
        "import mmap\nmmap.mmap(-1, 1500 << 20, mmap.MAP_PRIVATE)\nprint(2 * int(input()))\n"}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  const Reply capped = shell.run(
      {"sh", "-c", "ulimit -d 1200000 && exec \"$@\"", "sh", grader_path(), "verify", "./p"});
  EXPECT_EQ(capped.status, 1) << capped;
  EXPECT_EQ(verify().status, 0);
}

TEST_F(Formats, AClassReportSaysWhatWasSkipped) {
  lay_icpc("limits: {time_limit: 2}", {});
  lay_tests(shell, "p/data", {{"secret/1", 3}, {"secret/큰수", 500}});
  shell.write("class/kim.py", doubles);
  ASSERT_EQ(shell.grader({"grade", "./p", "class", "--out", "graded"}).status, 0);
  EXPECT_THAT(open_file(shell.folder() / "graded/index.html").text(),
              HasSubstr("큰수.in is skipped"));
}

TEST_F(Formats, AProgramMayStoreAsMuchDataAsItMayUse) {
  if (!full_run()) GTEST_SKIP() << "writes 600 MiB: run scripts/test --full";
  lay_icpc("limits: {time_limit: 2}", {});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  const Reply reply = shell.judge(
      "./p", "main.c",
      "#include <stdio.h>\nchar a[300 << 20] = {6};\nint main(void) { printf(\"%d\", *a); }\n");
  EXPECT_EQ(reply.verdict(), "AC") << reply;
}

TEST_F(Formats, ALegacyGroupThatGoesOnTakesItsWorstVerdict) {
  const std::string source = "n = int(input())\nassert n != 500\nprint(n)\n";
  lay_tests(shell, "p/data", {{"secret/1", 3}, {"secret/2", 500}});
  for (const auto& [rules, expected] :
       Tree{{"on_reject: break", "WA 0"},
            {"on_reject: continue", "RTE 0"},
            {"on_reject: continue\ngrader_flags: first_error", "WA 0"}}) {
    lay_icpc("limits: {time_limit: 2}", {{"data/secret/testdata.yaml", rules}});
    EXPECT_EQ(outcome(shell, "./p", source), expected) << rules;
  }
  lay_tests(shell, "p/data", {{"sample/1", 500}});
  shell.write("p/data/testdata.yaml", "grader_flags: ignore_sample");
  EXPECT_EQ(outcome(shell, "./p", source), "WA 0");
}

TEST_F(Formats, VerifyWarnsOfASubmissionWithinThePackagesMargin) {
  lay_icpc(
      "problem_format_version: 2025-09\n"
      "limits: {time_limit: 2, time_multipliers: {ac_to_time_limit: 100000}}",
      {{"submissions/accepted/a.py", doubles}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  EXPECT_THAT(verify().out, HasSubstr("nearer to the time limit"));
}

TEST_F(Formats, ABinaryInputArrivesWhole) {
  lay(shell, "p", {{"1.in", std::string("\0\1\r\n\xff", 5)}, {"1.out", "5\n"}});
  EXPECT_EQ(outcome(shell, "./p", "print(len(open(0, 'rb').read()))"), "AC 100");
}

TEST_F(Formats, NoPointsAreAFailureEvenOnATestThatIsWorthNone) {
  lay_polygon(shell, "p", "");
  shell.write("p/files/check.py",
              "import sys\nsaid = open(sys.argv[2]).read().strip()\n"
              "if said == 'ok': sys.exit(0)\nprint('points', said, file=sys.stderr)\nsys.exit(7)");
  EXPECT_EQ(outcome(shell, "./p", "print(0 if input() == '9' else 'ok')"), "WA 30");
  EXPECT_EQ(outcome(shell, "./p", "print(5 if input() == '7' else 'ok')"), "WA 15");
  EXPECT_EQ(outcome(shell, "./p", "print(11)"), "JE null");
}

TEST_F(Formats, ExportsForAClassKeepWhatThePackageNeeds) {
  lay(shell, "set", {{"config.yaml", "sources: [../near]\ntestlib: ../near/testlib.h\n"}});
  lay(shell, "near",
      {{"testlib.h", "\n"},
       {"p/problem.yaml", ""},
       {"p/.timelimit", "7"},
       {"p/attachments/tool.py", "pass\n"}});
  lay_tests(shell, "near/p/data", {{"sample/1", 3}, {"secret/1", 4}});
  for (const char* target : {"student", "gradescope"})
    ASSERT_EQ(shell.grader({"export", "p", "--set", "set", "--to", target}).status, 0);
  EXPECT_TRUE(is_file(shell.folder() / "handout/problems/p/attachments/tool.py"));
  ASSERT_EQ(shell.run({"/usr/bin/unzip", "-q", "autograder.zip", "sets/*"}).status, 0);
  fs::remove_all(shell.folder() / "near");
  EXPECT_TRUE(is_file(shell.folder() / "sets/1/problems/p/testlib.h"));
  EXPECT_EQ(shell.judge("sets/1/problems/p", "main.py", doubles)["/time_limit_ms"], "7000");
}

TEST_F(Formats, NewGroupsTakeScoresFromTheValidatorAndMayRequireOthers) {
  lay_icpc(of_2025 + "type: scoring\n",
           {{"data/secret/a/test_group.yaml", "max_score: 40"},
            {"data/secret/b/test_group.yaml",
             "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a\n"
             "output_validator_args: [lenient]"},
            {"output_validator/check.py", R"(import sys
if input() == open(sys.argv[2]).read().strip(): sys.exit(42)
if "lenient" not in sys.argv: sys.exit(43)
open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
sys.exit(42))"}});
  lay_tests(shell, "p/data/secret", {{"a/1", 3}, {"b/1", 4}, {"b/2", 500}});
  EXPECT_EQ(outcome(shell, "./p", doubles), "AC 100");
  EXPECT_EQ(shell.judge("./p", "main.py", doubles_small_numbers)["/score"], "85");
  EXPECT_EQ(outcome(shell, "./p", "print(8)"), "WA 0");
}

TEST_F(Formats, IncludesConstantsArgumentsAndFilesReachTheSubmission) {
  lay_icpc(of_2025 + "constants: {factor: 2}\n",
           {{"include/python3/helper.py", "FACTOR = {{factor}}\n"},
            {"data/secret/1.yaml", "args: [extra.txt]"},
            {"data/secret/1.files/extra.txt", "0"},
            {"submissions/accepted/two/__main__.py", "import work\n"},
            {"submissions/accepted/two/work.py", "print({{factor}} * int(input()))\n"}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  EXPECT_EQ(outcome(shell, "./p",
                    "import sys, helper\n"
                    "print(helper.FACTOR * int(input()) + int(open(sys.argv[1]).read()))"),
            "AC 100");
  const Reply reply = verify();
  EXPECT_EQ(reply.status, 0) << reply;
}

TEST_F(Formats, SubmissionsYamlIsHeldTo) {
  lay_icpc(of_2025, {{"submissions/accepted/a.py", doubles},
                     {"submissions/other/b.py", doubles_small_numbers},
                     {"submissions/submissions.yaml",
                      "other/*: {required: [WA], secret/small*: {permitted: [AC]}}"}});
  lay_tests(shell, "p/data/secret", {{"small1", 3}, {"large", 500}});
  EXPECT_EQ(verify().status, 0) << verify();
  lay_tests(shell, "p/data/secret", {{"small2", 77}});
  EXPECT_THAT(verify().out, HasSubstr("secret/small2 is WA, where only AC is permitted"));
}

TEST_F(Formats, AScriptedValidatorIsBuiltAndMayAskForASecondPass) {
  lay_icpc(
      of_2025 + "type: multi-pass\n",
      {{"output_validator/build", "#!/bin/sh\ncp source.txt check.py\n"},
       {"output_validator/run", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/check.py\" \"$@\"\n"},
       {"output_validator/source.txt", R"(import sys
number = int(open(sys.argv[1]).read())
if int(input()) != 2 * number: sys.exit(43)
if number == 3: open(sys.argv[3] + "nextpass.in", "w").write("500\n")
sys.exit(42))"}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  EXPECT_EQ(outcome(shell, "./p", doubles), "AC 100");
  EXPECT_EQ(outcome(shell, "./p", doubles_small_numbers), "WA 0");
}

TEST_F(Formats, APolygonPackageIsRebuilt) {
  lay_polygon(shell, "p", "");
  EXPECT_EQ(verify().status, 0) << verify();
  EXPECT_EQ(outcome(shell, "./p", doubles_small_numbers), "WA 30");
  EXPECT_EQ(outcome(shell, "./p", "print(6)"), "WA 10");
  EXPECT_EQ(outcome(shell, "./p", "print('fail')"), "JE null");
}

TEST_F(Formats, TestlibComesFromTheRepositoryOrTheConfiguration) {
  lay(shell, "p",
      {{"metadata.yaml", "timeLimitMs: 1000\n"},
       {"correct.py", doubles},
       {"testcase_1.in", "3\n"},
       {"checker.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }\n"}});
  EXPECT_THAT(outcome(shell, "./p", doubles), HasSubstr("checker.cpp needs testlib.h"));
  lay(shell, "settings",
      {{"testlib.h", "#define VERDICT 1\n"}, {"c.yaml", "testlib: testlib.h\n"}});
  const Strings flags{"--config", "settings/c.yaml"};
  EXPECT_EQ(shell.judge("./p", "main.py", doubles, flags).verdict(), "WA");
  lay(shell, ".", {{".git/HEAD", ""}, {"third_party/testlib/testlib.h", "#define VERDICT 0\n"}});
  EXPECT_EQ(shell.judge("./p", "main.py", doubles, flags).verdict(), "AC");
}

TEST_F(Formats, ASourcesProblemIsJudgedByItsNumberWithACounterexample) {
  lay(shell, "clone/testcase/boj/1753",
      {{"metadata.yaml", "title: \"두 배\"\ntimeLimitMs: 1000\n"},
       {"correct.py", doubles},
       {"sample_1.in", "3\n"},
       {"sample_1.out", "6\n"},
       {"generator.c", "#include <stdio.h>\nint main(int n, char** a) { return !puts(a[1]); }\n"}});
  lay(shell, ".", {{"config.yaml", "sources: [clone]\n"}, {"problems/.keep", ""}});
  EXPECT_THAT(shell.grader({"list"}).out, HasSubstr("두 배"));
  shell.explains = true;
  const Reply reply = shell.judge("1753", "main.py", "n = int(input())\nprint(2 * n + (n == 5))",
                                  {"--explain-time", "1s"});
  EXPECT_EQ(reply.verdict(), "WA") << reply;
  EXPECT_EQ(reply["/counterexample/input"], "5\n") << reply;
}

class PackagePrograms : public InSetting {};

TEST_P(PackagePrograms, MayReadAndWriteNamedFiles) {
  lay_tests(shell, "p", {{"1", 3}});
  const auto verdict_of = [&](const std::string& source) {
    return grader({"judge", "./p", shell.write("main.py", source), "--file-io", "cow"}).verdict();
  };
  EXPECT_EQ(verdict_of("print(2 * int(open('cow.in').read()), file=open('cow.out', 'w'))"), "AC");
  EXPECT_EQ(verdict_of("print(6)"), "WA");
}

TEST_P(PackagePrograms, BuildInTheSandbox) {
  const std::string target = canary("whole");
  lay(shell, "p",
      {{"problem.yaml", "validation: custom\nlimits: {time_limit: 2}\n"},
       {"output_validators/v/build", "#!/bin/sh\necho changed >" + target + "\nexit 0\n"},
       {"output_validators/v/run", "#!/bin/sh\nexit 42\n"}});
  lay_tests(shell, "p/data", {{"secret/1", 3}});
  const std::string source = shell.write("main.py", doubles);
  const Reply reply = grader({"judge", "./p", source});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
  // That mode has only file modes to go by.
  if (mode != "uid") {
    EXPECT_EQ(open_file(target).text(), "whole");
  }
  shell.grader({"cache", "clear"});
  shell.grader({"judge", "./p", source, "--sandbox", "none"});
  EXPECT_EQ(open_file(target).text(), "changed\n");
}

INSTANTIATE_TEST_SUITE_P(In, PackagePrograms, testing::ValuesIn(settings()), name_of);

}  // namespace
}  // namespace grader::e2e
