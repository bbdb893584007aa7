#include <csignal>

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;

class Class : public Homework {
 protected:
  /// What the last line of the text report says was judged and reused.
  std::string work_done(Strings flags = {}) const {
    flags.insert(flags.begin(), {"grade", "hw.yaml", "class", "--out", "out"});
    const Reply reply = shell.grader(flags);
    const std::size_t end = reply.out.find(" reused.");
    if (end == std::string::npos) return reply.err;
    const std::size_t start = reply.out.rfind(". ", end) + 2;
    const std::string sentence = reply.out.substr(start, end - start);
    EXPECT_THAT(sentence, testing::MatchesRegex("[0-9]+ programs? judged, and [0-9]+ results?"));
    return fmt::format("{}+{}", std::stoi(sentence),
                       std::stoi(sentence.substr(sentence.find("and") + 3)));
  }

  void commit(const std::string& repository, const std::string& date) {
    shell.variables["GIT_COMMITTER_DATE"] = date;
    const Reply reply = shell.run({"sh", "-ec",
                                   "cd $0; git init -q; git add .; "
                                   "git -c user.name=a -c user.email=a@example.org commit -qm work",
                                   repository});
    ASSERT_EQ(reply.status, 0) << reply;
  }
};

TEST_F(Class, AKilledRunResumesToTheSameResult) {
  constexpr int students = 12;
  for (int i = 0; i < students; ++i) {
    shell.write(
        fmt::format("class/s{}.py", i),
        "import time\ntime.sleep(0.05)\n" + (i % 3 == 0 ? wrong : larger) + std::string(i, '#'));
  }
  shell.write("hw.yaml", "problems: larger\n");
  const Running run =
      shell.start({grader_path(), "grade", "hw.yaml", "class", "--out", "out", "--jobs", "1"});
  const fs::path kept = shell.folder() / "out/.grader/1/results";
  EXPECT_TRUE(eventually([&] { return is_folder(kept) && list_names(kept).size() >= 2; }));
  kill(run.pid, SIGKILL);
  ASSERT_EQ(run.wait().status, 128 + SIGKILL);
  const int done = static_cast<int>(list_names(kept).size());
  ASSERT_LT(done, students);

  EXPECT_EQ(work_done(), fmt::format("{}+{}", students - done, done));
  const std::string resumed = read("out/grades.csv");
  const std::string page = read("out/index.html");
  EXPECT_THAT(resumed, HasSubstr("s0,s0,0,0,graded,,,\r\ns1,s1,100,100,graded,,,\r\n"));
  fs::remove_all(shell.folder() / "out");
  EXPECT_EQ(work_done(), "12+0");
  EXPECT_EQ(read("out/grades.csv"), resumed);
  EXPECT_EQ(read("out/index.html"), page);
}

TEST_F(Class, JudgesAgainOnlyWhatChanged) {
  shell.write("class/ann/larger.py", larger);
  shell.write("class/ann/total.py", total);
  shell.write("class/bob/larger.py", wrong);
  shell.write("hw.yaml", "problems: [larger, total]\n");
  EXPECT_EQ(work_done(), "3+0");
  shell.write("hw.yaml", "problems: [{problem: larger, points: 7}, total]\n");
  EXPECT_EQ(work_done(), "0+3");
  shell.write("class/bob/larger.py", larger + "\n# mended");
  EXPECT_EQ(work_done(), "1+2");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=107 bob=7");
  shell.write("problems/total/tests/4.ans", "0\n");
  EXPECT_EQ(work_done(), "1+2");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=7 bob=7");
  shell.write("out/.grader/1/results/" + list_names(shell.folder() / "out/.grader/1/results")[0],
              "cut");
  EXPECT_EQ(work_done(), "1+2");
  shell.write("config.yaml", "limits: {compiler: {time: 77s}}\n");
  EXPECT_EQ(work_done(), "3+0");
  EXPECT_EQ(work_done({"--time-limit", "3s"}), "3+0");
}

TEST_F(Class, OverridesAndEditedReportsSurvive) {
  shell.write("class/ann/larger.py", wrong);
  shell.write("class/bob/hw.py", total);
  shell.write("class/main.py", larger);
  shell.write("hw.yaml", "problems: [larger, total]\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=0 bob=held");
  const std::string overrides =
      read("out/overrides.csv") +
      "ann,larger,12.5,\"Close, <b>see me</b>\",,\nbob,total,,,bob/hw.py,\n"
      "bob,larger,,,main.py,\n";
  shell.write("out/overrides.csv", overrides);
  shell.write("out/grades.csv", "my own notes");
  for (const Strings& flags : {Strings{}, Strings{"--force"}})
    EXPECT_EQ(totals_in(grade("hw.yaml", "class", flags)), "ann=12.5 bob=200");
  EXPECT_EQ(read("out/overrides.csv"), overrides);
  EXPECT_EQ(read("out/grades.edited-1.csv"), "my own notes");
  EXPECT_THAT(read("out/feedback/ann.html"), HasSubstr("Close, &lt;b&gt;see me"));

  shell.write("out/overrides.csv", overrides + "anne,,5,,,\n");
  const Reply refused = grade("hw.yaml", "class");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("overrides.csv:5: there is no student 'anne'"));
}

TEST_F(Class, AnotherRunLosesNothingOfTheLast) {
  shell.write("class/ann.py", larger);
  shell.write("book.csv", "id,score\nann,\nbob,\n");
  for (const char* book : {"book.csv", "out/gradebook.csv", "out/gradebook.csv"})
    EXPECT_EQ(totals_in(grade("larger", "class", {"--gradebook", book})), "ann=100 bob=missing");
  EXPECT_THAT(grade("larger", "class", {"--student", "ann"}).err, HasSubstr("another --out"));
}

TEST_F(Class, ALanguageOfOnlyOneSetIsAJudgeErrorInAnother) {
  shell.write("config.yaml", "languages: {python: {extensions: [.py, .snake]}}\n");
  shell.write("class/ann/larger.snake", larger);
  shell.write("class/bob/maze.snake", larger);
  shell.write("hw.yaml", "problems: [larger, maze]\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class")), "ann=100 bob=JE");
}

TEST_F(Class, AJudgeErrorIsNeverAZero) {
  shell.write("class/ann.py", larger);
  shell.write("class/bob.c", "int main() {}");
  shell.write("broken.yaml", "toolchains: {python: {command: no-such-python}}\n");
  shell.write("book.csv", "id,score\nann,55\nbob,55\ncyd,55\n");
  shell.write("hw.yaml", "problems: larger\nmissing: zero\n");
  const Reply broken =
      grade("hw.yaml", "class", {"--config", "broken.yaml", "--gradebook", "book.csv"});
  EXPECT_EQ(broken.status, 3);
  EXPECT_EQ(totals_in(broken), "ann=JE bob=0 cyd=0");
  EXPECT_EQ(broken["/students/0/problems/larger/score"], "null");
  EXPECT_EQ(read("out/gradebook.csv"), "id,score\nann,55\nbob,0\ncyd,0\n");
  EXPECT_THAT(read("out/grades.csv"), HasSubstr("ann,ann,,,JE"));
  EXPECT_EQ(work_done(), "1+1");
}

TEST_F(Class, ARepositoryIsAsLateAsTheLastCommitToItsProgram) {
  for (const std::string name : {"ann", "bob"}) {
    const std::string repository = "hw-submissions/hw-" + name;
    shell.write(repository + "/larger.py", larger);
    shell.write(repository + "/tools/run.py", wrong);
    commit(repository, "2027-03-04T14:59:59Z");
    shell.write(repository + (name == "ann" ? "/README.md" : "/larger.py"), larger + "#");
    commit(repository, "2027-03-04T15:00:00Z");
  }
  shell.write("hw.yaml",
              "problems: larger\ndeadline: 2027-03-04\ntimezone: Asia/Seoul\nlate: 25%\n"
              "attempt: last-on-time\n");
  const Reply reply = grade("hw.yaml", "hw-submissions");
  EXPECT_EQ(totals_in(reply), "ann=100 bob=75");
  EXPECT_EQ(reply["/students/1/marks/larger/late_seconds"], "1");
}

TEST_F(Class, ABadArchiveHoldsOnlyItsOwnStudent) {
  std::string nested = raw_zip({{"a.py", larger}});
  for (int depth = 0; depth < 5; ++depth) nested = raw_zip({{"in.zip", nested}});
  std::vector<RawEntry> crowd;
  for (int i = 0; i <= 10'000; ++i) crowd.push_back({std::to_string(i), ""});
  const std::vector<std::pair<std::string, std::string>> archives{
      {"leads outside", raw_zip({{"a.py", larger}, {"x/../../escaped.py", larger}})},
      {"leads outside", raw_zip({{"..\\escaped.py", larger}})},
      {"leads outside", raw_zip({{shell.folder() / "escaped.py", larger}})},
      {"a link", raw_zip({{"a.py", shell.write("secret.py", larger), 0120777}})},
      {"too large", raw_zip({{"a.py", larger, 0100644, 4'000'000'000}})},
      {"too many entries", raw_zip(crowd)},
      {"nested over", nested},
      {"password", raw_zip({{"a.py", larger, 0100644, {}, 1}})},
      {"damaged", raw_zip({{"a.py", larger, 0100644, 3}})},
      {"damaged", replace_all(raw_zip({{"a.py", larger}}), "max", "min")},
  };
  std::vector<RawEntry> all{{"good.zip", raw_zip({{"a.py", larger}})}};
  for (const auto& [cause, bytes] : archives)
    all.push_back({fmt::format("s{}.zip", all.size()), bytes});
  const Reply reply = grade("larger", shell.write("class.zip", raw_zip(all)));
  EXPECT_EQ(reply.status, 0);
  EXPECT_EQ(reply["/students/0/total"], "100");
  for (std::size_t i = 0; i < archives.size(); ++i) {
    EXPECT_EQ(reply[fmt::format("/students/{}/status", i + 1)], "held") << i;
    EXPECT_THAT(reply[fmt::format("/unmatched/{}/reason", i)], HasSubstr(archives[i].first));
  }
  const Reply whole = grade("larger", shell.write("class.zip", archives[2].second));
  EXPECT_EQ(whole.status, 2);
  EXPECT_THAT(whole.err, HasSubstr("leads outside"));
  EXPECT_FALSE(fs::exists(shell.folder() / "escaped.py"));
}

TEST_F(Class, ALinkInAFolderIsNotFollowed) {
  shell.write("class/ann/a.py", larger);
  shell.write("class/bob/README.md", "");
  fs::create_symlink("../ann/a.py", shell.folder() / "class/bob/a.py");
  EXPECT_EQ(totals_in(grade("larger", "class")), "ann=100 bob=held");
}

TEST_F(Class, NamesAndOutputStayText) {
  shell.write("class/=1+1/a.py", "print('<script>x</script>\\x1b[2J')");
  shell.write("class/<img src=x>\x1b[2J/a.py", "print('<script>x</script>\\x1b[2J')");
  const Reply reply = shell.grader({"grade", "larger", "class", "--out", "out"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(read("out/grades.csv"), HasSubstr("\n'=1+1,'=1+1,0"));
  ASSERT_EQ(shell.grader({"similar", "class", "--out", "out", "--min", "0"}).status, 0);
  Strings texts{read("out/index.html"), read("out/similar.html")};
  for (const fs::path& page : list_folder(shell.folder() / "out/feedback")) {
    EXPECT_THAT(texts.emplace_back(read(page)), HasSubstr("&lt;script&gt;"));
  }
  ASSERT_EQ(texts.size(), 4);
  for (const std::string& text : texts)
    EXPECT_FALSE(contains_any(text, {"<script", "<img", "\x1b", "http:", "https:"})) << text;
  EXPECT_THAT(reply.out + reply.err + read("out/grades.csv"), Not(HasSubstr("\x1b")));
}

TEST_F(Class, FeedbackRevealsOnlyWhatTheAssignmentAllows) {
  shell.write("class/ann.py", printing("abs(a) + b"));
  for (const auto& [level, shown] : {std::pair{"samples", false}, {"everything", true}}) {
    shell.write("hw.yaml", fmt::format("problems: total\nfeedback: {}\n", level));
    const Reply reply = grade("hw.yaml", "class", {"--explain"});
    EXPECT_EQ(contains(read("out/feedback/ann.html"), "9731"), shown);
    EXPECT_EQ(contains(reply.out, "-9727"), shown);
  }
}

TEST_F(Class, ExplainingPutsAPictureOnThePageAndKeepsIt) {
  shell.write("class/ann.py", "n, m = map(int, input().split())\nprint(n + m - 1)\n");
  shell.write("hw.yaml", "problems: maze\n");
  EXPECT_EQ(work_done(), "1+0");
  EXPECT_THAT(read("out/feedback/ann.html"), Not(HasSubstr("<svg")));
  EXPECT_EQ(work_done({"--explain-time", "2s"}), "1+0");
  const std::string page = read("out/feedback/ann.html");
  EXPECT_THAT(page, HasSubstr("<svg"));
  EXPECT_EQ(work_done({"--explain"}), "0+1");
  EXPECT_EQ(read("out/feedback/ann.html"), page);
}

TEST_F(Class, ThePageGroupsThoseWhoFailAlike) {
  for (const auto& [name, expression] : {std::pair{"ann", "a"}, {"bob", "0"}, {"cyd", "min(a, b)"}})
    shell.write(fmt::format("class/{}.py", name), printing(expression));
  ASSERT_EQ(grade("larger", "class").status, 0);
  const std::string page = read("out/index.html");
  const std::size_t start = page.find("the same output");
  ASSERT_NE(start, std::string::npos) << page;
  EXPECT_THAT(page.substr(start, page.find("<tr>", start) - start),
              AllOf(HasSubstr("ann.html"), HasSubstr("cyd.html"), Not(HasSubstr("bob.html"))));
}

TEST_F(Class, SimilarFindsTheCopyAndSparesTheStarter) {
  std::vector<fs::path> files = list_folder(GRADER_SOURCE_DIR "/bench/solutions");
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".cpp"; });
  const std::string starter = read(files.at(1)) + read(files.at(2));
  shell.write("starter.cpp", starter);
  shell.write("class/ann.cpp", starter + read(files.at(0)));
  shell.write("class/bob.cpp", starter + read(files.at(5)));
  shell.write("class/cyd.cpp", "// mine\n" + replace_all(read(files.at(0)), "    ", "\t"));
  const Reply reply =
      shell.grader({"similar", "class", "--starter", "starter.cpp", "--format", "json"});
  EXPECT_EQ(reply["/pairs_found"], "1") << reply;
  EXPECT_EQ(reply["/pairs/0/a/id"] + reply["/pairs/0/b/id"], "anncyd");
  EXPECT_EQ(reply["/pairs/0/matches/0/b/file"], "cyd.cpp");
  EXPECT_THAT(shell.grader({"similar", "class", "--format", "json"})["/pairs"],
              HasSubstr("bob.cpp"));

  for (int i = 0; i < 5; ++i)
    shell.write(fmt::format("hubs/s{}/백준/Bronze/1000. A/A.cc", i), starter);
  const Reply ring = shell.grader({"similar", "hubs", "--top", "1", "--format", "json"});
  EXPECT_EQ(ring["/pairs_found"], "10");
  EXPECT_EQ(ring["/groups/0/students/4/id"], "s4");
  EXPECT_THAT(shell.grader({"similar", "hubs"}).out, HasSubstr("A group of 5, joined by 100%"));
}

TEST_F(Class, SimilarJoinsAGradebookWithARoster) {
  std::vector<fs::path> files = list_folder(GRADER_SOURCE_DIR "/bench/solutions");
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".cpp"; });
  shell.write("class/teama_811_9001_main.cpp", read(files.at(0)));
  shell.write("class/teamb_813_9002_main.cpp", read(files.at(0)));
  shell.write("book.csv", "Student,ID,Section\nAnn Lee,811,A\nBo Kim,812,A\nCy Park,813,A\n");
  shell.write("teams.csv", "name,team\nAnn Lee,Team A\nBo Kim,Team A\nCy Park,Team B\n");
  const Reply reply = shell.grader(
      {"similar", "class", "--gradebook", "book.csv", "--roster", "teams.csv", "--format", "json"});
  EXPECT_EQ(reply["/pairs_found"], "1") << reply;
  EXPECT_EQ(reply["/pairs/0/a/id"] + " " + reply["/pairs/0/b/id"], "811 813") << reply;
}

}  // namespace
}  // namespace grader::e2e
