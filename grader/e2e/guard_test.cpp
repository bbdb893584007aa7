// The sandbox's guards, in both modes, as the current user and as an ordinary one. Every attempt is
// bounded, is aimed at something that the test made, and has a control in which it succeeds.

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <csignal>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

/// Binds a new socket on loopback and returns its port.
std::string open_port(Fd& holder, int type) {
  holder = Fd(socket(AF_INET, type | SOCK_CLOEXEC, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  EXPECT_EQ(bind(holder.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  EXPECT_EQ(getsockname(holder.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
  listen(holder.get(), 4);
  return std::to_string(ntohs(address.sin_port));
}

class Guard : public testing::TestWithParam<std::tuple<std::string, bool>> {
 protected:
  void SetUp() override {
    if (ordinary && geteuid() != 0)
      GTEST_SKIP() << "the other half of the matrix is already ordinary";
    if (!shell.has_mode(mode)) GTEST_SKIP() << "this machine does not offer " << mode;
  }

  void TearDown() override { EXPECT_TRUE(fs::is_empty(shell.folder() / "tmp")); }

  Reply attempt(const std::string& order, const Strings& flags = {}) const {
    Strings arguments{"run", program, "--format", "json", "--sandbox", mode};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return shell.grader(arguments, order);
  }

  void expect_done(const std::string& order, const Strings& flags = {}) const {
    const Reply reply = attempt(order, flags);
    EXPECT_EQ(reply.verdict(), "AC") << order << reply;
    EXPECT_EQ(reply["/output"], "done\n") << order;
  }

  /// Refused in the sandbox, and done without it.
  void expect_shut_out(const std::string& order, const Strings& control_flags = {}) const {
    const Reply reply = attempt(order);
    EXPECT_EQ(reply["/output"], "refused\n") << order << reply;
    EXPECT_EQ(reply["/sandbox"], mode);
    Strings flags = control_flags;
    flags.insert(flags.end(), {"--sandbox", "none"});
    expect_done(order, flags);
  }

  /// A file that anyone could change, so that only the sandbox stands in the way.
  std::string canary(const std::string& content) const {
    std::string file = shell.write("open/canary", content);
    fs::permissions(file, fs::perms::all);
    fs::permissions(shell.folder() / "open", fs::perms::all);
    return file;
  }

  Strings with_limits(const std::string& yaml) const {
    return {"--config", shell.write("limits.yaml", "limits: " + yaml)};
  }

  const std::string mode = std::get<0>(GetParam());
  const bool ordinary = std::get<1>(GetParam());
  Shell shell{ordinary};
  const std::string program = shell.write(
      "attempt.c", open_file(GRADER_SOURCE_DIR "/grader/e2e/fixtures/attempt.c").text());
};

TEST_P(Guard, ShutsOutTheUsersFiles) {
  for (const std::string what : {"read ", "write ", "truncate ", "chmod ", "unlink "}) {
    expect_shut_out(what + canary("secret"));
  }
  expect_shut_out("write " + canary("") + "-new");
}

TEST_P(Guard, ShutsOutAnswersReferencesAndTheCache) {
  for (const char* file : {"problems/maze/samples/1.ans", "reference/maze.cpp", "problems"}) {
    expect_shut_out("read " + (installation() / "share/grader" / file).string());
  }
  expect_shut_out("read " + shell.variables.at("XDG_CACHE_HOME") + "/grader/v1");
}

TEST_P(Guard, ConfinesTheCompiler) {
  const std::string source =
      "int main(void) { return\n#include \"" + canary("0 /* secret */") + "\"\n; }";
  const Reply reply = shell.grader({"run", shell.write("a.c", source), "--sandbox", mode});
  EXPECT_EQ(reply.status, 1) << reply;
  EXPECT_THAT(reply.err, HasSubstr("Compile error"));
  EXPECT_EQ(shell.grader({"run", "a.c", "--sandbox", "none"}).status, 0);
  EXPECT_EQ(shell.grader({"run", "a.c", "--sandbox", mode}).status, 1) << "taken from the cache";
}

TEST_P(Guard, BoundsTheCompiler) {
  shell.write("large.c", "char data[20 << 20] = {1};\nint main(void) { return data[1]; }");
  const Strings command{"run",       "large.c", "--format", "json",
                        "--sandbox", mode,      "--config", "limits.yaml"};
  for (const char* limit : {"disk: 4MiB", "memory: 8MiB"}) {
    with_limits(fmt::format("{{compiler: {{{}}}}}", limit));
    const Reply reply = shell.grader(command);
    EXPECT_EQ(reply.verdict(), "CE") << reply;
    EXPECT_THAT(reply["/notes"], HasSubstr("limit of")) << reply;
  }
  with_limits("{}");
  EXPECT_EQ(shell.grader(command).verdict(), "AC");
  EXPECT_EQ(shell.grader({"cache", "clear"}).status, 0);
}

TEST_P(Guard, ShutsOutTheNetwork) {
  Fd listener;
  expect_shut_out("tcp " + open_port(listener, SOCK_STREAM));
  expect_shut_out("udp " + open_port(listener, SOCK_DGRAM));
  sockaddr_un address{AF_UNIX, {}};
  const std::string path = canary("") + ".socket";
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  listener = Fd(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  ASSERT_EQ(listen(listener.get(), 4), 0);
  fs::permissions(path, fs::perms::all);
  expect_shut_out("unix " + path);
}

TEST_P(Guard, ShutsOutOtherProcesses) {
  const Running decoy = shell.start({"sleep", "30"});
  expect_shut_out("signal " + std::to_string(decoy.pid));
  expect_shut_out(fmt::format("read /proc/{}/cmdline", decoy.pid));
  expect_shut_out("parent 0");
  kill(decoy.pid, SIGKILL);
  decoy.wait();
  EXPECT_THAT(attempt("abort 0")["/message"], HasSubstr("SIGABRT"));
}

TEST_P(Guard, GivesNoPowersAndNoSecrets) {
  shell.variables["TOKEN"] = "secret";
  EXPECT_EQ(attempt("getenv TOKEN")["/output"], "refused\n");
  expect_done("getenv LANG");
  EXPECT_EQ(attempt("root 0")["/output"], "refused\n");
  EXPECT_EQ(attempt("write /dev/stdin")["/output"], "refused\n");
  expect_done("read /dev/stdin");
  expect_done("map-input 4");
  expect_done("write /dev/stderr");
}

TEST_P(Guard, LimitsTime) {
  EXPECT_EQ(attempt("spin 600", {"--time-limit", "200ms"}).verdict(), "TLE");
  expect_done("spin 600", {"--time-limit", "3s"});
  const Reply asleep = attempt("sleep 20", {"--time-limit", "100ms"});
  EXPECT_EQ(asleep.verdict(), "TLE");
  EXPECT_THAT(asleep["/message"], HasSubstr("asleep"));
  expect_done("sleep 1", {"--time-limit", "900ms"});
}

TEST_P(Guard, LimitsResidentMemory) {
  const Strings limit{"--memory-limit", "64MiB", "--time-limit", "10s"};
  EXPECT_EQ(attempt("touch 66", limit).verdict(), "MLE");
  EXPECT_EQ(attempt("touch 300", limit).verdict(), "MLE");
  expect_done("touch 58", limit);
  expect_done("reserve 500", limit);
  expect_shut_out("share 4096");
  expect_done("recurse 50000", limit);
  const Reply runaway = attempt("recurse 300000", limit);
  EXPECT_EQ(runaway.verdict(), "RTE");
  EXPECT_THAT(runaway["/message"], HasSubstr("stack overflow"));
}

TEST_P(Guard, LimitsOutputButNotStandardError) {
  const Strings limit = with_limits("{output: 1MiB}");
  EXPECT_EQ(attempt("print 3", limit).verdict(), "OLE");
  EXPECT_EQ(attempt("print 1", with_limits("{output: 2MiB}")).verdict(), "AC");
  expect_done("complain 20", limit);
}

TEST_P(Guard, LimitsProcessesAndThreads) {
  for (const char* order : {"threads 100", "fork 100"}) {
    const Reply reply = attempt(order);
    EXPECT_TRUE(reply.verdict() == "RTE" || reply["/output"] == "refused\n") << order << reply;
  }
  expect_done("threads 100", with_limits("{processes: 200}"));
  expect_done("threads 30");
}

TEST_P(Guard, CountsChildrenOrRefusesThem) {
  const Strings limits{"--time-limit", "1s", "--memory-limit", "64MiB"};
  if (mode == "landlock") {
    expect_shut_out("fork 2");
    return;
  }
  EXPECT_EQ(attempt("fork-spin 400", limits).verdict(), "TLE");
  expect_done("fork-spin 50", limits);
  EXPECT_GE(std::stoi(attempt("fork-brief 200")["/time_ms"]), 400);
  EXPECT_EQ(attempt("fork-touch 30", limits).verdict(), "MLE");
  expect_done("fork-touch 8", limits);
}

TEST_P(Guard, EndsAnAbandonedChildWithItsRun) {
  shell.write("tests/1.in", "abandon 0");
  shell.write("tests/2.in", "sleep 2");
  for (const char* answer : {"tests/1.out", "tests/2.out"}) shell.write(answer, "done");
  const Reply reply = shell.grader({"judge", "./tests", program, "--sandbox", mode, "--jobs", "1"});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(
      shell.run({"sh", "-c", "gcc attempt.c -o attempt && ./attempt | cat"}, "abandon 0").out,
      HasSubstr("late"));
}

TEST_P(Guard, LimitsFiles) {
  expect_shut_out("fill 40", with_limits("{disk: 100MiB}"));
  expect_shut_out("inodes 5000", {"--time-limit", "20s"});
  EXPECT_EQ(attempt("fill 2")["/output"], mode == "namespaces" ? "done\n" : "refused\n");
}

TEST_P(Guard, GivesEachTestAnEmptyFolder) {
  for (const std::string name : {"tests/1", "tests/2", "tests/3"}) {
    shell.write(name + ".in", "litter 2000");
    shell.write(name + ".out", "done");
  }
  const Reply reply = shell.grader({"judge", "./tests", program, "--sandbox", mode, "--jobs", "1"});
  EXPECT_EQ(reply.status, 0) << reply;
}

TEST_P(Guard, RunsEveryInstalledLanguage) {
  const Reply reply = shell.grader({"doctor", "--format", "json", "--sandbox", mode});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_EQ(reply["/sandbox"], mode);
  EXPECT_THAT(reply["/languages"], Not(HasSubstr("broken")));
  // Another user may not be able to reach a toolchain that is in this user's home.
  if (!ordinary) {
    EXPECT_THAT(reply["/languages"], Not(HasSubstr("missing")));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Modes, Guard, testing::Combine(testing::Values("namespaces", "landlock"), testing::Bool()),
    [](const auto& test) {
      return std::get<0>(test.param) + (std::get<1>(test.param) ? "_ordinary" : "_own_user");
    });

}  // namespace
}  // namespace grader::e2e
