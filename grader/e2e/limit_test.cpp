// The limits of a run, and the verdict for passing each, in every setting.

#include "e2e/setting.hpp"

namespace grader::e2e {
namespace {

using Limit = InSetting;

TEST_P(Limit, BoundsTheCompiler) {
  const auto compile = [&](const std::string& source, const char* limit) {
    Strings arguments = with_limits(fmt::format("{{compiler: {{{}}}}}", limit));
    // The comment keeps another test's build in the cache from being used.
    arguments.insert(arguments.begin(),
                     {"run", shell.write("a.c", source + "// " + shell.folder().string())});
    return grader(arguments);
  };
  const std::string large = "char data[20 << 20] = {1};\nint main(void) { return data[1]; }";
  for (const char* limit : {"disk: 4MiB", "memory: 8MiB", "time: 1ms"}) {
    const Reply reply = compile(large, limit);
    EXPECT_EQ(reply.verdict(), "CE") << reply;
    EXPECT_THAT(reply["/notes"], HasSubstr("limit of")) << reply;
  }
  EXPECT_EQ(compile(large, "").verdict(), "AC");
  std::string noisy;
  for (int i = 0; i < 3000; ++i) noisy += "#error one of many\n";
  const Reply reply = compile(noisy, "");
  EXPECT_THAT(reply["/compile_output"], HasSubstr("a.c:1:"));
  EXPECT_LT(reply["/compile_output"].size(), 40000U);
}

TEST_P(Limit, LimitsTime) {
  EXPECT_EQ(attempt("spin 600", {"--time-limit", "200ms"}).verdict(), "TLE");
  expect_done("spin 600", {"--time-limit", "3s"});
  const Reply asleep = attempt("sleep 20", {"--time-limit", "100ms"});
  EXPECT_EQ(asleep.verdict(), "TLE");
  EXPECT_THAT(asleep["/message"], HasSubstr("asleep"));
  expect_done("sleep 1", {"--time-limit", "900ms"});
  EXPECT_EQ(attempt("threads-spin 600", {"--time-limit", "200ms"}).verdict(), "TLE");
  EXPECT_EQ(attempt("system-spin 600", {"--time-limit", "200ms"}).verdict(), "TLE");
}

TEST_P(Limit, LimitsResidentMemory) {
  const Strings limit{"--memory-limit", "64MiB", "--time-limit", "10s"};
  EXPECT_EQ(attempt("touch 66", limit).verdict(), "MLE");
  EXPECT_EQ(attempt("touch 300", limit).verdict(), "MLE");
  expect_done("touch 58", limit);
  expect_done("reserve 500", limit);
  EXPECT_EQ(attempt("page-tables 100", limit).verdict(), "MLE");
  expect_done("page-tables 100", {"--time-limit", "10s"});
  expect_done("threads 30", {"--memory-limit", "1GiB"});
  expect_done("recurse 50000", limit);
  const Reply runaway = attempt("recurse 300000", limit);
  EXPECT_EQ(runaway.verdict(), "RTE");
  EXPECT_THAT(runaway["/message"], HasSubstr("stack overflow"));
}

TEST_P(Limit, ClaimsMemoryOnlyWithEvidence) {
  EXPECT_EQ(attempt("touch 50000000").verdict(), "MLE") << "malloc gives null for 50 TB";
  for (const char* order : {"exit 137", "kill-self 9", "kill-self 11"}) {
    EXPECT_EQ(attempt(order).verdict(), "RTE") << order;
  }
}

TEST_P(Limit, ReportsTheProgramsOwnMemory) {
  // The grader holds the input, and the kernel charges the output to the run's cgroup.
  shell.write("tests/1.in", "print 40" + std::string(40 << 20, ' '));
  shell.write("tests/1.out", std::string(40 << 20, 0) + "done");
  const Reply reply =
      grader({"judge", "./tests", program, "--memory-limit", "8MiB", "--time-limit", "20s"});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
  EXPECT_LT(std::stoi(reply["/memory_kib"]), 4096);
  EXPECT_NEAR(std::stoi(attempt("touch 40", {"--time-limit", "20s"})["/memory_kib"]), 41 << 10,
              2 << 10);
}

TEST_P(Limit, UsesTheCgroupThatItIsGiven) {
  const auto expected = expected_cgroups();
  if (!expected) GTEST_SKIP() << "set GRADER_EXPECT_CGROUPS to what this machine offers";
  const Reply reply = attempt("spin 0");
  EXPECT_EQ(reply["/cgroups"], *expected);
  EXPECT_EQ(reply["/memory_approximate"], *expected == "none" ? "true" : "false");
  // Sockets' buffers are in no process's resident memory, so only a cgroup's kill shows them.
  const Reply buffers =
      attempt("buffers 120", with_limits("{memory: 4MiB, output: 1MiB, disk: 1MiB, time: 20s}"));
  EXPECT_EQ(buffers.verdict(), *expected == "none" ? "AC" : "MLE") << buffers;
  expect_done("buffers 120", {"--time-limit", "20s"});
}

TEST_P(Limit, TheFirstLimitPassedDecides) {
  const Strings limits = with_limits("{time: 1s, memory: 16MiB, output: 1MiB}");
  EXPECT_EQ(attempt("touch-then-spin 32", limits).verdict(), "MLE");
  EXPECT_EQ(attempt("spin-then-touch 32", with_limits("{time: 180ms, memory: 16MiB}")).verdict(),
            "TLE");
}

TEST_P(Limit, LimitsOutputButNotStandardError) {
  const Strings limit = with_limits("{output: 1MiB}");
  EXPECT_EQ(attempt("print 3", limit).verdict(), "OLE");
  EXPECT_EQ(attempt("print 1", with_limits("{output: 2MiB}")).verdict(), "AC");
  expect_done("complain 20", limit);
  expect_done("spin 0 " + std::string(1 << 20, 'x'));  // most of its input is never read
}

TEST_P(Limit, LimitsProcessesAndThreads) {
  for (const char* order : {"threads 100", "fork 100"}) {
    const Reply reply = attempt(order);
    EXPECT_TRUE(reply.verdict() == "RTE" || reply["/output"] == "refused\n") << order << reply;
  }
  expect_done("threads 100", with_limits("{processes: 200}"));
  expect_done("threads 30");
}

TEST_P(Limit, CountsChildrenOrRefusesThem) {
  const Strings limits{"--time-limit", "1s", "--memory-limit", "64MiB"};
  if (mode != "namespaces") {
    expect_shut_out("fork 2");
    return;
  }
  EXPECT_EQ(attempt("fork-spin 400", limits).verdict(), "TLE");
  expect_done("fork-spin 50", limits);
  EXPECT_GE(std::stoi(attempt("fork-brief 200")["/time_ms"]), 400);
  EXPECT_EQ(attempt("fork-touch 30", limits).verdict(), "MLE");
  expect_done("fork-touch 8", limits);
}

TEST_P(Limit, EndsAnAbandonedChildWithItsRun) {
  shell.write("tests/1.in", "abandon 0");
  shell.write("tests/2.in", "sleep 2");
  for (const char* answer : {"tests/1.out", "tests/2.out"}) shell.write(answer, "done");
  const Reply reply = grader({"judge", "./tests", program, "--jobs", "1"});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_THAT(
      shell.run({"sh", "-c", "gcc attempt.c -o attempt && ./attempt | cat"}, "abandon 0").out,
      HasSubstr("late"));
}

TEST_P(Limit, LimitsFiles) {
  expect_shut_out("fill 40", with_limits("{disk: 100MiB}"));
  expect_shut_out("inodes 5000", {"--time-limit", "20s"});
  EXPECT_EQ(attempt("fill 2")["/output"], mode == "namespaces" ? "done\n" : "refused\n");
}

TEST_P(Limit, GivesEachTestAnEmptyFolder) {
  if (mode != "namespaces") GTEST_SKIP() << "no other mode lets a program create files";
  for (const std::string name : {"tests/1", "tests/2", "tests/3"}) {
    shell.write(name + ".in", "litter 2000");
    shell.write(name + ".out", "done");
  }
  const Reply reply = grader({"judge", "./tests", program, "--jobs", "1"});
  EXPECT_EQ(reply.status, 0) << reply;
  for (const std::string name : {"tests/1", "tests/2", "tests/3"}) {
    shell.write(name + ".in", "first-in-temporary " + shell.folder().filename().string());
  }
  EXPECT_EQ(grader({"judge", "./tests", program, "--jobs", "1"}).verdict(), "AC");
}

INSTANTIATE_TEST_SUITE_P(Modes, Limit, testing::ValuesIn(settings()), name_of);

}  // namespace
}  // namespace grader::e2e
