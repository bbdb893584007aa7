// The conveniences of a terminal: judging on save, and completion.

#include <csignal>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Watch, JudgesEachSaveAndOutlivesBadOnes) {
  const Shell shell;
  shell.write("t/1.in", "");
  shell.write("t/1.out", "1");
  shell.write("work/main.py", "print(2)");
  const Running running =
      shell.start({grader_path(), "judge", "./t", "work", "--watch", "--time-limit", "100s",
                   "--report", "json=work/result.json"});
  const auto shows = [&](const Blob& stream, const char* words) {
    return eventually([&] { return contains(stream.text(), words); });
  };
  EXPECT_TRUE(shows(running.out, "Wrong answer"));
  shell.write("work/main.py", "");
  EXPECT_TRUE(shows(running.err, "is empty"));
  shell.write("work/main.py", "import time\ntime.sleep(500)");
  usleep(700000);
  // As many editors save: a new file takes the old one's name. It calls off the sleeper.
  fs::rename(shell.write("new", "print(1)"), shell.folder() / "work/main.py");
  EXPECT_TRUE(shows(running.out, "Accepted"));
  const std::string shown = running.out.text();
  usleep(700000);
  kill(running.pid, SIGINT);
  const Reply reply = running.wait();
  EXPECT_EQ(reply.status, 128 + SIGINT);
  EXPECT_LE(reply.out.size(), shown.size()) << "its own report counted as a save" << reply;
  EXPECT_TRUE(fs::is_empty(shell.folder() / "tmp"));
}

TEST(Watch, RefusesWhatNoSaveCanMend) {
  const Shell shell;
  shell.write("a.py", "print(1)");
  EXPECT_EQ(shell.grader({"judge", "mazy", "a.py", "--watch"}).status, 2);
  EXPECT_EQ(shell.grader({"judge", "maze", "b.py", "--watch"}).status, 2);
  EXPECT_EQ(shell.grader({"judge", "maze", "a.py", "--watch", "--time-limit", "x"}).status, 2);
}

class Completion : public testing::Test {
 protected:
  Strings offered(const std::string& typed) const {
    const Reply reply = shell.run(
        {"bash", "-c",
         "source <(\"$0\" completion); COMP_LINE=\"grader $1\"; COMP_POINT=${#COMP_LINE}\n"
         "COMP_WORDBREAKS=' =:'; _grader \"$0\"; printf '%s\\n' \"${COMPREPLY[@]}\"",
         grader_path(), typed});
    EXPECT_EQ(reply.err, "");
    return split_words(reply.out);
  }

  Shell shell;
};

TEST_F(Completion, OffersCommandsFlagsAndTheirValues) {
  EXPECT_THAT(offered("ju"), ElementsAre("judge"));
  EXPECT_THAT(offered("judge maze a.cpp --wa"), ElementsAre("--watch"));
  EXPECT_THAT(offered("judge --sandbox n"), ElementsAre("namespaces", "none"));
  EXPECT_THAT(offered("judge --cgroups=o"), ElementsAre("off"));
  EXPECT_THAT(offered("run -l py"), ElementsAre("python", "pypy"));
  EXPECT_THAT(offered("cache w"), ElementsAre("warm"));
}

TEST_F(Completion, OffersProblemsAndThenLeavesFilesToBash) {
  EXPECT_THAT(offered("judge --all --jobs 2 ma"), ElementsAre("maze"));
  EXPECT_THAT(offered("show boj:21"), ElementsAre("2178"));
  EXPECT_THAT(offered("judge maze ma"), IsEmpty());
  EXPECT_EQ(open_file(installation() / "share/bash-completion/completions/grader").text(),
            shell.grader({"completion", "bash"}).out);
}

}  // namespace
}  // namespace grader::e2e
