// Every bundled submission gets the verdict that its folder names.

#include <set>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

class BundledProblem : public testing::TestWithParam<std::string> {
 protected:
  fs::path folder() const { return fs::path(GRADER_SOURCE_DIR) / "problems" / GetParam(); }

  std::multimap<std::string, fs::path> submissions() const {
    const std::map<std::string, std::string> verdicts{{"accepted", "AC"},
                                                      {"wrong_answer", "WA"},
                                                      {"time_limit_exceeded", "TLE"},
                                                      {"memory_limit_exceeded", "MLE"},
                                                      {"run_time_error", "RTE"}};
    std::multimap<std::string, fs::path> found;
    for (const fs::path& kind : list_folder(folder() / "submissions")) {
      for (const fs::path& file : list_folder(kind))
        found.emplace(verdicts.at(kind.filename()), file);
    }
    return found;
  }

  /// The quick run tries all of maze's, and of the others one that is accepted and one that is not.
  void expect_verdicts(const std::string& mode) const {
    std::set<std::string> tried;
    for (const auto& [verdict, file] : submissions()) {
      const bool is_wanted = GetParam() == "maze" || verdict == "AC" || verdict == "WA";
      if (!full_run() && !(is_wanted && tried.insert(verdict).second)) continue;
      SCOPED_TRACE(file);
      const Reply reply =
          shell.grader({"judge", GetParam(), file, "--format", "json", "--sandbox", mode});
      EXPECT_EQ(reply.verdict(), verdict) << reply["/failure/test"] << reply["/notes"] << reply.err;
      EXPECT_EQ(reply.status, verdict == "AC" ? 0 : 1);
      EXPECT_THAT(reply["/failure/test"], Not(HasSubstr("sample/")));
    }
  }

  Shell shell;
};

TEST_P(BundledProblem, IsComplete) {
  for (const char* name :
       {"statement.en.md", "statement.ko.md", "editorial.en.md", "editorial.ko.md"}) {
    EXPECT_TRUE(is_file(folder() / name)) << name;
  }
  EXPECT_GE(std::stoi(shell.grader({"show", GetParam(), "--format", "json"})["/tests"]), 35);
  std::set<std::string> languages;
  int wrong = 0;
  for (const auto& [verdict, file] : submissions()) {
    if (verdict == "AC") languages.insert(file.extension());
    wrong += verdict == "AC" ? 0 : 1;
  }
  EXPECT_THAT(languages, testing::IsSupersetOf({".cpp", ".java", ".py", ".js"}));
  EXPECT_GE(wrong, 6);
}

TEST_P(BundledProblem, GivesEachSubmissionItsVerdict) {
  expect_verdicts("auto");
}

TEST_P(BundledProblem, ExplainsEachWrongAnswer) {
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full";
  shell.explains = true;
  for (const auto& [verdict, file] : submissions()) {
    if (verdict != "WA") continue;
    const std::string input =
        shell.grader({"judge", GetParam(), file, "--format", "json"})["/counterexample/input"];
    const Reply again = shell.grader({"judge", GetParam(), file, "--format", "json", "--no-explain",
                                      "--input", shell.write("found.in", input)});
    EXPECT_EQ(again.verdict(), "WA") << file << again;
  }
}

TEST_P(BundledProblem, HasValidTests) {
  const Reply written = shell.grader({"generate", GetParam(), "--out", "tests"});
  EXPECT_EQ(written.status, 0) << written;
}

TEST_P(BundledProblem, PassesVerify) {
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full";
  const Reply reply = shell.grader({"verify", GetParam()});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(reply.out, HasSubstr("bounds are reached"));
}

TEST_P(BundledProblem, GivesTheSameVerdictsUnderLandlock) {
  if (!full_run()) GTEST_SKIP() << "slow: run scripts/test --full";
  if (!shell.has_mode("landlock")) GTEST_SKIP() << "this kernel has no Landlock";
  expect_verdicts("landlock");
}

INSTANTIATE_TEST_SUITE_P(All, BundledProblem,
                         testing::Values("traversal", "maze", "tree-diameter", "laboratory",
                                         "puzzle"),
                         [](const auto& test) { return replace_all(test.param, "-", "_"); });

}  // namespace
}  // namespace grader::e2e
