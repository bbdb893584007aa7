// The reports for CI services against their formats' rules, and the recipes that call for them.

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::StartsWith;

constexpr const char* unruly = R"(import sys
text = b'::error::x\n  ::add-mask::y\n##[error]z\n]]></failure><a &\x01\xff\xef\xbf\xbe %0A\r::warning::w\n'
sys.stdout.buffer.write(text)
sys.stderr.buffer.write(text)
)";

/// The lines that GitHub's runner would act on, without those that switch it off and on.
Strings commands_in(const std::string& log) {
  Strings commands;
  std::string resume;
  const std::string lines = replace_all(log, "\r", "\n");
  for (const std::string_view whole : split_lines(lines)) {
    const std::string line(trim(whole));
    if (!resume.empty()) {
      if (line == resume) resume.clear();
    } else if (line.starts_with("::stop-commands::")) {
      resume = line.substr(15) + "::";
    } else if (line.starts_with("::") || contains(line, "##[")) {
      commands.push_back(line);
    }
  }
  EXPECT_EQ(resume, "");
  return commands;
}

class Ci : public Homework {
 protected:
  Ci() {
    shell.variables["GITHUB_STEP_SUMMARY"] = shell.write("summary.md", "");
    shell.variables["GITHUB_OUTPUT"] = shell.write("outputs", "earlier=1\n");
    shell.write("broken.yaml", "toolchains: {python: {command: no-such-python}}\n");
    shell.write("assignment.yaml",
                "problems: [{problem: larger, points: 60}, {problem: total, points: 10}]\n"
                "partial: tests\nlanguages: python\ndeadline: 2027-03-04 23:59 +09:00\nlate: 50%\n"
                "extensions: {ann@example.org: 1 day}\n");
  }

  Reply report(const std::string& format, const std::string& name, const std::string& source,
               Strings flags = {}) {
    shell.write(name, source);
    flags.insert(flags.begin(), {"judge", "larger", name, "--set", ".", "--format", format});
    return shell.grader(flags);
  }

  /// As another XML parser finds it: the counts at the top, and each case with its children.
  std::string cases_in(const std::string& xml) const {
    const Reply reply = shell.run({"python3", "-c", R"(import sys, xml.etree.ElementTree as xml
root = xml.parse(sys.stdin.buffer).getroot()
print(root.tag, *(root.get(count) for count in ('tests', 'failures', 'errors', 'skipped')), end='')
for case in root.findall('testsuite/testcase'):
    float(case.get('time'))
    print(';', case.get('classname'), case.get('name'), *(child.tag for child in case), end='')
)"},
                                  xml);
    return reply.out + reply.err;
  }

  Reply json_in(const fs::path& file) const { return {0, read(file), ""}; }

  static std::string recipe(const std::string& name) {
    return open_file(fs::path(GRADER_SOURCE_DIR) / name).text();
  }

  /// Stands in for scripts/grader, which would build what the tests have already built.
  void skip_the_build(const fs::path& root) const {
    fs::permissions(
        shell.write(root / "scripts/grader", "#!/bin/sh\nexec '" + grader_path() + "' \"$@\"\n"),
        fs::perms::owner_all);
  }
};

TEST_F(Ci, JunitHasACaseForEveryWayToFail) {
  const Reply rejected = report("junit", "a.py", unruly);
  EXPECT_EQ(rejected.status, 1);
  EXPECT_EQ(cases_in(rejected.out),
            "testsuites 4 1 0 3; larger.sample 1 failure; larger #2 skipped; "
            "larger #3 skipped; larger #4 skipped");
  EXPECT_THAT(cases_in(report("junit", "a.py", larger).out),
              StartsWith("testsuites 4 0 0 0; larger.sample 1;"));
  EXPECT_THAT(cases_in(report("junit", "<a&\".py", "(").out),
              StartsWith("testsuites 5 1 0 4; larger compile failure"));
  EXPECT_THAT(cases_in(report("junit", "a.py", larger, {"--config", "broken.yaml"}).out),
              StartsWith("testsuites 5 0 1 4; larger judge error"));
}

TEST_F(Ci, GithubAnnotatesTheLineThatFails) {
  std::string faults;
  for (int i = 0; i < 12; ++i) faults += fmt::format("\nint f{0}() {{ return x{0}; }}", i);
  const Strings errors = commands_in(report("github", "src/a,b:100%.c", faults).out);
  ASSERT_EQ(errors.size(), 10);
  EXPECT_THAT(errors[0], StartsWith("::error file=src/a%2Cb%3A100%25.c,line=2,title=larger%3A "));
  EXPECT_EQ(read("outputs"), "earlier=1\nverdict=CE\nscore=0\nmax-score=100\n");
  EXPECT_THAT(read("summary.md"), HasSubstr("| larger | ❌ Compile error | 0 / 100 |"));

  shell.explains = true;
  EXPECT_THAT(commands_in(report("github", "a.py", printing("a // 0")).out),
              ElementsAre(StartsWith("::error file=a.py,line=2,title=")));
  EXPECT_THAT(commands_in(report("github", "a.py", larger).out), ElementsAre());
}

TEST_F(Ci, NothingOfAStudentsActsAsAWorkflowCommand) {
  shell.variables["GITHUB_ACTIONS"] = "true";
  const Reply github = report("github", "a.py", unruly);
  EXPECT_THAT(github.out, HasSubstr("##[error]z"));
  EXPECT_THAT(commands_in(github.out + github.err),
              ElementsAre(StartsWith("::error file=a.py,title=")));
  const std::string summary = read("summary.md");
  for (const std::string_view line : split_lines(summary))
    EXPECT_TRUE(!contains(line, "<") || line.starts_with("    ")) << line;

  const Reply text = report("text", "a.py", unruly);
  const Reply refused = report("github", "##[error]\n::error::.py", "");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(commands_in(text.out + text.err + refused.out + refused.err), ElementsAre());
}

TEST_F(Ci, GradescopeGetsPlainTextAndNoHiddenTest) {
  const Reply reply = report("gradescope", "a.py", printing("max(abs(a), b)"));
  EXPECT_EQ(reply["/score"] + " " + reply["/tests/0/max_score"] + " " + reply["/tests/0/status"],
            "0 100 failed");
  EXPECT_EQ(reply["/output_format"] + reply["/tests/0/output_format"], "texttext");
  EXPECT_THAT(reply.out, Not(HasSubstr("9731")));
  const Reply broken = report("gradescope", "a.py", larger, {"--config", "broken.yaml"});
  EXPECT_EQ(broken.status, 3);
  EXPECT_EQ(broken["/score"] + broken["/tests/0/score"], "(absent)(absent)");
}

TEST_F(Ci, NoReportShowsAHiddenTestOrItsNameUnasked) {
  const std::string fails_last = printing("max(abs(a), b)");
  const std::string marked = "problems/larger/tests/4.in";
  shell.write(marked, "\ufeff" + read(marked));
  for (const std::string format :
       {"junit", "github", "gradescope", "classroom50", "text", "json"}) {
    if (format == "text") shell.variables["GITHUB_ACTIONS"] = "true";
    const Reply reply = report(format, "a.py", fails_last);
    const std::string hidden = reply.out + reply.err + read("summary.md");
    EXPECT_THAT(hidden, AllOf(HasSubstr("#4"), Not(HasSubstr("9731")), Not(HasSubstr("secret")),
                              Not(HasSubstr("4.in"))))
        << format;
  }
  EXPECT_THAT(report("junit", "a.py", fails_last, {"--reveal", "everything"}).out,
              AllOf(HasSubstr("secret/4"), HasSubstr("9731")));
  const Reply refused = report("json", "a.py", "(", {"--reveal", "samples"});
  EXPECT_EQ(refused["/tests/0/name"] + " " + refused["/tests/1/name"], "sample/1 #2");
}

TEST_F(Ci, JudgeTakesNoProblemFromTheCheckout) {
  for (const std::string id : {"maze", "total"}) {
    shell.write("checkout/problems/" + id + "/problem.yaml", "title: Easier\n");
    shell.write("checkout/problems/" + id + "/tests/1.in", "");
    shell.write("checkout/problems/" + id + "/tests/1.ans", "0\n");
  }
  shell.write("checkout/src/a.py", "print(0)");
  const auto status = [&](const std::string& words) {
    return shell
        .run({"sh", "-c", "cd checkout && exec \"$0\" judge --no-explain " + words, grader_path()})
        .status;
  };
  EXPECT_EQ(status("maze src/a.py"), 0);
  EXPECT_EQ(status("maze src/a.py --format junit --set ."), 0);
  EXPECT_EQ(status("maze src/a.py --format junit"), 1);
  EXPECT_EQ(status("maze src --report github=log"), 1);
  EXPECT_EQ(status("total src/a.py --format github"), 2);
  // A set above the student's repository is not theirs.
  shell.write("checkout/.git/HEAD", "");
  shell.write("checkout/src/right.py", total);
  shell.variables["GITLAB_CI"] = "true";
  EXPECT_EQ(status("total src/a.py"), 1);
  EXPECT_EQ(status("total src/right.py"), 0);
}

TEST_F(Ci, TheGradescopeZipGradesAsTheAssignmentSays) {
  ASSERT_EQ(shell.grader({"export", "assignment.yaml", "--to", "gradescope"}).status, 0);
  const Reply unpacked = shell.run(
      {"sh", "-ec",
       "mkdir -p autograder/results; unzip -q autograder.zip -d autograder/source; rm -r problems; "
       "test -x autograder/source/setup.sh; test -f autograder/source/grader/grader/cli/main.cpp"});
  ASSERT_EQ(unpacked.status, 0) << unpacked;
  skip_the_build("autograder/source/grader");
  shell.write("autograder/submission/larger.py", larger);
  shell.write("autograder/submission/total.py", printing("abs(a) + b"));
  for (const auto& [student, score] : {std::pair{"ann", "67.5"}, {"bob", "33.75"}}) {
    shell.write(
        "autograder/submission_metadata.json",
        fmt::format(
            R"({{"created_at": "2027-03-04T07:00:00.123456-08:00", "users": [{{"email": "{}@example.org"}}]}})",
            student));
    const Reply reply = shell.run({"sh", "-c", "cd autograder && source/run_autograder"});
    ASSERT_EQ(reply.status, 0) << reply;
    EXPECT_EQ(json_in("autograder/results/results.json")["/score"], score);
  }
}

TEST_F(Ci, TheGradescopeZipCanHoldAReleaseInPlaceOfTheSource) {
  const auto exported = [&](const std::string& name, std::string_view bytes) {
    return shell.grader(
        {"export", "assignment.yaml", "--to", "gradescope", "--archive", shell.write(name, bytes)});
  };
  EXPECT_THAT(exported("grader.deb", "!<arch>").err, HasSubstr("not a release's archive"));
  EXPECT_EQ(exported("grader-linux-aarch64.tar.gz", "\x1f\x8b").status, 2);
  ASSERT_EQ(exported("grader-linux-x86_64.tar.gz", "\x1f\x8b").status, 0);
  EXPECT_THAT(shell.run({"unzip", "-l", "autograder.zip"}).out,
              AllOf(HasSubstr(" grader.tar.gz"), Not(HasSubstr("main.cpp"))));
}

TEST_F(Ci, TheClassroom50AutograderIgnoresTheCheckoutsOwnProblems) {
  shell.write("autograder.py", recipe("integrations/autograder.py"));
  shell.write("checkout/larger.py", larger);
  shell.write("checkout/total.py", printing("abs(a) + b"));
  shell.write("checkout/problems/total/problem.yaml", "title: Easier\n");
  shell.write("checkout/problems/total/tests/1.in", "1 1\n");
  shell.write("checkout/problems/total/tests/1.ans", "2\n");
  shell.variables.insert({{"GRADER", grader_path()}, {"CLASSROOM", "cs"}, {"COMMIT_URL", "c"}});
  const Reply reply = shell.run({"sh", "-c", "cd checkout && python3 ../autograder.py"});
  ASSERT_EQ(reply.status, 0) << reply;
  const Reply result = json_in("checkout/result.json");
  for (const auto& [field, value] : {std::pair{"/schema", "classroom50/result/v1"},
                                     {"/classroom", "cs"},
                                     {"/review", "c"},
                                     {"/score", "68"},
                                     {"/max-score", "70"},
                                     {"/tests/0/passed", "true"},
                                     {"/tests/1/test-name", "total"},
                                     {"/tests/1/score", "8"},
                                     {"/tests/1/passed", "false"}})
    EXPECT_EQ(result[field], value) << field;
  EXPECT_THAT(read("checkout/release-body.md"), AllOf(HasSubstr("| total | ❌ Wrong answer |"),
                                                      HasSubstr("WA #4"), Not(HasSubstr("9731"))));
  EXPECT_THAT(result["/datetime"], testing::MatchesRegex("[0-9-]{10}T[0-9:]{8}Z"));
}

TEST_F(Ci, ASetAmongAStudentsFilesIsNotUsedUnasked) {
  shell.write("larger.py", larger);
  const Reply reply = grade("larger", ".", {"--student", "ann"});
  EXPECT_EQ(reply.status, 2) << reply;
  EXPECT_EQ(totals_in(grade("larger", ".", {"--student", "ann", "--set", "."})), "ann=100");
}

TEST_F(Ci, TheActionTakesItsInputsAsText) {
  shell.write("action/integrations/action.sh", recipe("integrations/action.sh"));
  skip_the_build("action");
  shell.write("-a $(b).py", wrong);
  shell.variables.insert({{"PROBLEM", "larger"},
                          {"FILES", "-a $(b).py\n"},
                          {"SET", "."},
                          {"REVEAL", "counterexample"},
                          {"LOCALE", "en"}});
  const Reply reply = shell.run({"bash", "action/integrations/action.sh", "judge"});
  EXPECT_EQ(reply.status, 1) << reply;
  EXPECT_THAT(commands_in(reply.out), ElementsAre(StartsWith("::error file=-a $(b).py,")));
  EXPECT_THAT(read("outputs"), HasSubstr("verdict=WA\n"));
}

TEST_F(Ci, TheGitlabJobRunsAsAnOrdinaryUserOfAContainer) {
  if (!shell.has_mode("landlock")) GTEST_SKIP() << "this kernel has no Landlock";
  const std::string job = recipe("integrations/gitlab-ci.yml");
  const std::size_t start = job.find("grader judge");
  const std::string script =
      join(split_words(job.substr(start, job.find("artifacts:") - start)), " ");
  shell.container = Container::docker;
  shell.variables["PATH"] = (installation() / "bin").string() + ":" + shell.variables["PATH"];
  shell.variables.insert(
      {{"PROBLEM", "larger"}, {"FILE", shell.write("a.py", wrong)}, {"PROBLEM_SET", "."}});
  const Reply reply = shell.run({"sh", "-ec", script});
  EXPECT_EQ(reply.status, 1) << reply;
  EXPECT_THAT(cases_in(read("grader-report.xml")), StartsWith("testsuites 4 1 0 3"));
}

TEST_F(Ci, EveryExportKeepsTheLimitsAndTheScoreOfItsSource) {
  shell.write("config.yaml", "limits: {processes: 20}\nlanguages: {python: {time: {factor: 5}}}\n");
  shell.write("settings/grader/config.yaml", "limits: {time: 3s}\n");
  shell.write("problems/larger/problem.yaml",
              "limits: {output: 1KiB}\nreveal: samples\nsubtasks: [{name: all, points: 100}]\n");
  shell.write("larger.yaml", "problems: [larger]\npartial: tests\n");
  ASSERT_EQ(shell.grader({"export", "larger", "--to", "student"}).status, 0);
  ASSERT_EQ(shell.grader({"export", "larger", "--to", "icpc", "--out", "far/larger.zip"}).status,
            0);
  ASSERT_EQ(shell.grader({"export", "larger.yaml", "--to", "gradescope"}).status, 0);
  ASSERT_EQ(shell.run({"unzip", "-q", "autograder.zip", "-d", "unzipped"}).status, 0);
  shell.write("far/larger.yaml", "problems: [larger.zip]\npartial: tests\n");
  shell.write("class/ann.py", printing("b"));
  const auto marked = [&](const std::string& assignment, const Strings& flags = {}) {
    const Reply reply = grade(assignment, "class", flags);
    return totals_in(reply) + " " + reply["/students/0/problems/larger/time_limit_ms"];
  };
  EXPECT_EQ(marked("larger.yaml"), "ann=75 17000");

  fs::remove_all(shell.folder() / "settings");
  fs::remove(shell.folder() / "config.yaml");
  EXPECT_EQ(marked("far/larger.yaml"), "ann=75 17000");
  EXPECT_EQ(marked("unzipped/assignment.yaml", {"--config", "unzipped/settings.yaml"}),
            "ann=75 17000");
  EXPECT_EQ(shell.judge("far/larger.zip", "a.py", larger)["/tests/1/name"], "#2");
  const Reply loud = report("json", "a.py", "print('2' + ' ' * 2000)", {"--set", "handout"});
  EXPECT_EQ(loud.verdict() + " " + loud["/time_limit_ms"], "OLE 17000");
  EXPECT_THAT(read("handout/problems/larger/problem.yaml"), HasSubstr("processes: 20"));
}

TEST_F(Ci, AHandoutReadsProgramsAndOutputsAsItsSourceDoes) {
  shell.write("config.yaml", "encoding: cp1252\n");
  shell.write("problems/larger/problem.yaml", "compare: exact\n");
  shell.write("problems/larger/samples/1.ans", "2\r\n");
  ASSERT_EQ(shell.grader({"export", "larger", "--to", "student"}).status, 0);
  for (const char* set : {".", "handout"}) {
    EXPECT_EQ(shell
                  .judge("larger", "a.py", "print(len('\xf6\xdf'), end='\\r\\n')",
                         {"--set", set, "--samples"})
                  .verdict(),
              "AC")
        << set;
  }
}

TEST_F(Ci, EachProblemOfAnAssignmentKeepsItsOwnAllowances) {
  shell.write("problems/larger/problem.yaml", "allowances: false\n");
  shell.write("ann/larger.py", larger);
  shell.write("ann/total.py", total);
  shell.write("both.yaml", "problems: [larger, total]\n");
  const Reply reply = grade("both.yaml", "ann", {"--student", "ann"});
  for (const std::string id : {"larger", "total"}) {
    EXPECT_EQ(reply["/students/0/problems/" + id + "/time_limit_ms"],
              shell.judge(id, id + ".py", larger)["/time_limit_ms"])
        << reply;
  }
}

TEST_F(Ci, StudentsGetOnlyWhatRunsTheSamples) {
  shell.write("problems/larger/statement.en.md", "Print the larger.\n");
  shell.write("problems/larger/editorial.en.md", "Use max.\n");
  shell.write("problems/larger/starter/main.py", "# your code\n");
  shell.write("problems/larger/submissions/accepted/a.py", larger);
  ASSERT_EQ(shell.grader({"export", "larger", "--to", "student", "--out", "handout"}).status, 0);
  EXPECT_THAT(
      split_words(
          shell.run({"find", "handout/problems/larger", "-type", "f", "-printf", "%P "}).out),
      testing::UnorderedElementsAre("problem.yaml", "statement.en.md", "starter/main.py",
                                    "samples/1.in", "samples/1.ans"));
  EXPECT_EQ(list_names(shell.folder() / "handout"), Strings{"problems"});
  EXPECT_THAT(report("json", "a.py", larger, {"--set", "handout"})["/tests"],
              AllOf(HasSubstr("AC"), Not(HasSubstr("secret"))));
}

}  // namespace
}  // namespace grader::e2e
