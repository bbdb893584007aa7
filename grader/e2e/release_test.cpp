// What release 0.1.0 stored still opens. The archive holds a problem set, a class's files with the
// folder that they were graded into, and a server's backup, all made by that release. It must never
// be made anew.

#include "e2e/homework.hpp"
#include "judging/judge/result_codec.hpp"

namespace grader::e2e {
namespace {

class FirstRelease : public Homework {
 protected:
  FirstRelease() {
    const char* name = "release-0.1.0.tar.gz";
    shell.write(name, open_file(fs::path(GRADER_SOURCE_DIR) / "grader/e2e/fixtures" / name).text());
    EXPECT_EQ(shell.run({"tar", "-xzf", name}).status, 0);
  }

  Reply grade_again() {
    return shell.grader(
        {"grade", "course/homework.yaml", "class", "--roster", "roster.csv", "--out", "graded"});
  }

  const fs::path results = "graded/.grader/1/results";
};

TEST_F(FirstRelease, ItsSetOpensWhole) {
  // One problem is saved in CP949, so this is the upgrade step.
  shell.write("course/config.yaml", read("course/config.yaml") + "encoding: cp949\n");
  const Reply listed = shell.grader({"list", "--set", "course", "--format", "json"});
  EXPECT_EQ(listed.err, "");
  for (const char* id : {"best-run", "call", "greeting", "guess", "larger", "peak"})
    EXPECT_THAT(listed.out, HasSubstr(fmt::format("course/problems/{}\"", id)));
  EXPECT_THAT(shell.grader({"show", "greeting", "--set", "course"}).out, HasSubstr("이름을 읽고"));
  EXPECT_EQ(
      shell.judge("greeting", "a.py", "print('안녕,', input())", {"--set", "course"}).verdict(),
      "AC");
  const Reply partial =
      shell.judge("course:1", "a.py", printing("max(a, b) % 100"), {"--set", "course"});
  EXPECT_EQ(partial["/score"] + " " + partial["/time_limit_ms"], "40 5000");
  if (!full_run()) return;
  const Reply verified = shell.grader({"verify", "--set", "course"});
  EXPECT_EQ(verified.status, 0) << verified;
}

TEST_F(FirstRelease, ItsResultsOpenWhole) {
  Strings seen;
  for (const fs::path& file : list_folder(shell.folder() / results)) {
    const Result result = decode_result(upgrade_result(open_file(file).text()).value()).value();
    const bool has_crash = result.explanation && result.explanation->crash;
    seen.push_back(fmt::format("{} {} of {} tests{}{}", to_string(result.verdict), *result.score(),
                               result.tests.size(), result.counterexample() ? ", an input" : "",
                               has_crash ? ", " + result.explanation->crash->kind : ""));
  }
  EXPECT_THAT(seen, testing::UnorderedElementsAre("AC 100 of 5 tests", "CE 0 of 5 tests",
                                                  "WA 40 of 5 tests, an input",
                                                  "RTE 0 of 5 tests, an input, IndexError"));
}

TEST_F(FirstRelease, ItsResultsMigrateOnceAndReportAsTheyDid) {
  const Reply then{0, read("graded/results.json"), ""};
  std::map<Verdict, std::string> stored;
  for (const fs::path& file : list_folder(shell.folder() / results))
    stored[decode_result(upgrade_result(read(file)).value()).value().verdict] = read(file);
  // A result's name depends on the release, so the old ones are put under the new names.
  ASSERT_EQ(grade_again().status, 0);
  for (const fs::path& file : list_folder(shell.folder() / results))
    shell.write(results / file.filename(), stored.at(decode_result(read(file)).value().verdict));

  ASSERT_EQ(grade_again().status, 0);
  const Reply now{0, read("graded/results.json"), ""};
  for (int student = 0; student < 5; ++student) {
    const std::string place = fmt::format("/students/{}/problems/larger", student);
    EXPECT_THAT(then[place], HasSubstr("verdict"));
    EXPECT_EQ(now[place], then[place]);
  }
  for (const fs::path& file : list_folder(shell.folder() / results))
    EXPECT_TRUE(read(file).starts_with("grader result 4\n")) << file;
}

TEST_F(FirstRelease, ItsClassIsGradedAgainToTheSameMarks) {
  const std::string before = read("graded/grades.csv");
  const Reply reply = grade_again();
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_EQ(reply.err, "");
  EXPECT_EQ(read("graded/grades.csv"), before);
}

}  // namespace
}  // namespace grader::e2e
