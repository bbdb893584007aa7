// Bad input and a faulty machine: each gets a clear message, never a crash or a wrong verdict.

#include <csignal>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

/// The living descendants of a process.
std::vector<fs::path> descendants(const fs::path& process) {
  std::vector<fs::path> found;
  std::error_code gone;
  for (const auto& thread : fs::directory_iterator(process / "task", gone)) {
    std::ifstream children(thread.path() / "children");
    for (std::string child; children >> child;) {
      found.emplace_back("/proc/" + child);
      for (const fs::path& below : descendants("/proc/" + child)) found.push_back(below);
    }
  }
  return found;
}

std::string first_word_of(const fs::path& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

constexpr const char* sleeper =
    "#include <sys/prctl.h>\n#include <unistd.h>\n"
    "int main(void) { prctl(PR_SET_NAME, \"sleeper\"); sleep(100); }";

/// The descendants of a grader, once `sleeper` is among them.
std::vector<fs::path> family_once_asleep(const Running& grader) {
  std::vector<fs::path> family;
  EXPECT_TRUE(eventually([&] {
    family = descendants("/proc/" + std::to_string(grader.pid));
    return std::any_of(family.begin(), family.end(), [](const fs::path& process) {
      return first_word_of(process / "comm") == "sleeper";
    });
  }));
  return family;
}

bool have_ended(const std::vector<fs::path>& processes) {
  return std::all_of(processes.begin(), processes.end(), [](const fs::path& process) {
    return first_word_of(process / "cmdline").empty();
  });
}

class Fault : public testing::Test {
 protected:
  Fault() {
    shell.write("t/1.in", "");
    shell.write("t/1.out", "1\n");
    shell.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }");
  }

  void expect_refusal(const Strings& arguments, const std::string& words) const {
    const Reply reply = shell.grader(arguments);
    EXPECT_EQ(reply.status, 2) << reply;
    EXPECT_EQ(reply.out, "");
    EXPECT_THAT(reply.err, HasSubstr(words));
  }

  /// Judges with a 64 KiB file system, of this command's own, at `small`.
  Reply judge_with_full_disk(const std::string& setting, const std::string& mode) const {
    fs::create_directory(shell.folder() / "small");
    return shell.run(
        {"unshare", "-Urm", "sh", "-c",
         "mount -t tmpfs -o size=64k small small && " + setting + "=$PWD/small exec \"$@\"", "sh",
         grader_path(), "judge", "./t", "a.c", "--format", "json", "--sandbox", mode});
  }

  Shell shell{true};
};

TEST_F(Fault, BadUsageIsNamed) {
  expect_refusal({"judge", "mase", "a.c"}, "unknown problem 'mase'; did you mean 'maze'?");
  expect_refusal({"judge", "2187", "a.c"}, "did you mean '2178'?");
  expect_refusal({"jugde"}, "did you mean 'judge'?");
  expect_refusal({"judge", "maze", "a.c", "--sample"}, "did you mean '--samples'?");
  expect_refusal({"judge", "maze", "a.c", "--language", "pyhton"}, "did you mean 'python'?");
  expect_refusal({"judge", "maze", "a.c", "--time-limit", "soon"},
                 "--time-limit: 'soon' is not a time");
  expect_refusal({"judge", "maze", "a.c", "--jobs", "0"}, "--jobs");
  expect_refusal({"judge", "maze", "a.c", "--report", "text=a.c"}, "overwrite");
  expect_refusal({"judge", "maze"}, "usage: grader judge [PROBLEM] FILE");
  expect_refusal({"judge", "a.c", "maze"}, "name the problem first");
  expect_refusal({"judge", "mase", "a.c", "--locale", "ko"}, "알 수 없는 문제");
  EXPECT_THAT(shell.grader({"show", "mase", "--format", "json"})["/error"],
              HasSubstr("unknown problem"));
}

TEST_F(Fault, BadFilesAreNamed) {
  expect_refusal({"judge", "maze", "absent.c"}, "cannot read absent.c");
  expect_refusal({"judge", "maze", shell.write("b.c", " \n")}, "b.c is empty");
  expect_refusal({"judge", "maze",
                  shell.write("b.c", std::string("\x7f"
                                                 "ELF\0\0\0",
                                                 7))},
                 "binary");
  expect_refusal({"judge", "maze", shell.write("b.c", std::string(2 << 20, ';'))},
                 "the limit is 1 MiB");
  expect_refusal({"judge", "maze", shell.write("b.txt", "x")}, "--language");
  shell.write("p/problem.yaml", "title: x\nlimts: {}\n");
  expect_refusal({"judge", "./p", "a.c"},
                 "problem.yaml:2: unknown key 'limts'; did you mean 'limits'?");
  shell.write("p/problem.yaml", "limits: {time: 1000}");
  expect_refusal({"judge", "./p", "a.c"}, "write 1000s or 1000ms");
  shell.write("p/problem.yaml", "title: x");
  shell.write("p/test/1.in", "");
  expect_refusal({"judge", "./p", "a.c"}, "p/test would not be read");
  shell.write("q/problem.yml", "title: x");
  expect_refusal({"judge", "./q", "a.c"}, "must be named problem.yaml");
  shell.write("settings/grader/config.yaml", "languages: {pyhton: {time: {factor: 5}}}");
  expect_refusal({"judge", "./t", "a.c"},
                 "config.yaml:1: unknown language 'pyhton'; did you mean 'python'?");
  shell.write("settings/grader/config.yaml", "schema: 1\nlimits: a: b\n");
  expect_refusal({"judge", "./t", "a.c"}, "config.yaml:2: this is not valid YAML");
  shell.write("settings/grader/config.yaml", "sandbox: {mode: none}");
  expect_refusal({"judge", "./t", "a.c"}, "--sandbox none");
}

TEST_F(Fault, AMissingToolchainSaysWhatToInstall) {
  shell.write("settings/grader/config.yaml", "toolchains: {gcc: {command: no-such-gcc}}");
  const Reply reply = shell.grader({"judge", "./t", "a.c"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.out, HasSubstr("sudo apt install gcc"));
}

TEST_F(Fault, ABrokenToolchainIsNotTheStudentsFault) {
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  for (const char* breakage :
       {"toolchains: {gcc: {paths: [/usr/bin]}}",
        "languages: {c: {toolchain: python, compile: [], run: ['{tool}', --absent]}}"}) {
    shell.write("settings/grader/config.yaml", breakage);
    const Reply reply = shell.grader({"judge", "./t", "a.c", "--format", "json"});
    EXPECT_EQ(reply.verdict(), "JE") << reply;
    EXPECT_THAT(reply["/notes"], HasSubstr("C is broken on this machine"));
  }
}

TEST_F(Fault, AKilledCompilerIsNotTheStudentsFault) {
  shell.write("settings/grader/config.yaml", R"(languages: {python: {compile: ['{tool}', -c,
      'import ctypes, time; ctypes.CDLL(None).prctl(15, b"sleeper"); time.sleep(2)']}})");
  for (const int kills : {1, 2}) {
    shell.write("a.py", "print(1)  # " + std::to_string(kills));
    const Running running = shell.start({grader_path(), "judge", "./t", "a.py", "--format=json"});
    for (int i = 0; i < kills; ++i) {
      for (const fs::path& process : family_once_asleep(running)) {
        if (first_word_of(process / "comm") != "sleeper") continue;
        kill(std::stoi(process.filename()), SIGKILL);
        EXPECT_TRUE(eventually([&] { return !fs::exists(process); }));
      }
    }
    const Reply reply = running.wait();
    EXPECT_EQ(reply.verdict(), kills == 1 ? "AC" : "JE") << reply;
  }
}

TEST_F(Fault, AProblemThatSubmissionsCouldReadIsRefused) {
  shell.write("settings/grader/config.yaml",
              "sandbox: {paths: ['" + shell.folder().string() + "']}");
  const Reply reply = shell.grader({"judge", "./t", "a.c"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.out, HasSubstr("which submissions can read"));
}

TEST_F(Fault, ADamagedOrUnwritableCacheOnlyWarns) {
  const fs::path entries = shell.folder() / "cache/grader/v1";
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  ASSERT_EQ(shell.grader({"judge", "./t", "a.c"}).status, 0);
  for (const fs::path& entry : list_folder(entries))
    fs::resize_file(entry, fs::file_size(entry) / 2);
  const Reply damaged = shell.grader({"judge", "./t", "a.c"});
  EXPECT_EQ(damaged.status, 0) << damaged;
  EXPECT_THAT(damaged.err, HasSubstr("damaged"));
  EXPECT_EQ(shell.grader({"judge", "./t", "a.c"}).err, "");

  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "a.c";
  const Reply unwritable = shell.grader({"judge", "./t", "a.c"});
  EXPECT_EQ(unwritable.status, 0) << unwritable;
  EXPECT_THAT(unwritable.err, HasSubstr("cannot write to the cache"));
}

TEST_F(Fault, AFullDiskIsNeverTheStudentsFault) {
  if (!shell.has_mode("namespaces") || !shell.has_mode("landlock")) {
    GTEST_SKIP() << "needs a mount namespace for a small disk, and Landlock to write to it";
  }
  const Reply cache = judge_with_full_disk("XDG_CACHE_HOME", "auto");
  EXPECT_EQ(cache.verdict(), "AC") << cache;
  EXPECT_THAT(cache.err, HasSubstr("No space left"));
  shell.variables["XDG_CACHE_HOME"] = shell.folder() / "cache";
  const Reply temporary = judge_with_full_disk("TMPDIR", "landlock");
  EXPECT_EQ(temporary.verdict(), "JE") << temporary;
  EXPECT_THAT(temporary["/notes"], HasSubstr("is full"));
  const Reply output = shell.run({"sh", "-c", "exec \"$0\" list >/dev/full", grader_path()});
  EXPECT_EQ(output.status, 3);
  EXPECT_THAT(output.err, HasSubstr("No space left"));
}

TEST_F(Fault, WithoutASandboxItSaysWhyAndRunsOnlyIfTold) {
  Shell bare(true);
  bare.container = Container::old_docker;
  bare.write("a.c", "int main(void) {}");
  const Reply reply = bare.grader({"run", "a.c", "--format", "json"});
  EXPECT_EQ(reply.status, 3) << reply;
  for (const char* words : {"namespaces: ", "landlock: ", "uid: only root", "grader doctor"}) {
    EXPECT_THAT(reply["/message"], HasSubstr(words));
  }
  EXPECT_EQ(bare.grader({"doctor"}).status, 1);
  const Reply told = bare.grader({"run", "a.c", "--sandbox", "none"});
  EXPECT_EQ(told.status, 0) << told;
  EXPECT_THAT(told.err, HasSubstr("can reach your files"));
}

TEST(FileModes, WhereOnlyTheyProtectPublicAnswersAreRefused) {
  Shell shell;
  if (!shell.has_mode("uid")) GTEST_SKIP() << "needs root";
  shell.container = Container::gvisor;
  const fs::path bundled = installation() / "share/grader";
  const std::string answer = shell.folder() / "t/1.out";
  shell.write("t/1.in", "read " + answer);
  shell.write("t/1.out", "refused");
  const auto judge = [&](const char* mode) {
    return shell.judge("./t", "attempt.c", attempt_source(), {"--sandbox", mode});
  };
  fs::permissions(bundled, fs::perms::others_all, fs::perm_options::remove);
  EXPECT_THAT(judge("auto")["/notes"], HasSubstr("chmod o-rwx " + (shell.folder() / "t").string()));
  fs::permissions(shell.folder() / "t", fs::perms::others_all, fs::perm_options::remove);
  const Reply closed = judge("auto");
  EXPECT_EQ(closed.verdict(), "AC") << closed;
  EXPECT_EQ(closed["/sandbox"], "uid");
  EXPECT_EQ(judge("none").verdict(), "WA");
  EXPECT_THAT(shell.grader({"doctor"}).out, HasSubstr("not protected: files that every user may"));
  fs::permissions(bundled, static_cast<fs::perms>(0755));
}

TEST_F(Fault, AMachineOutOfMemoryIsNotTheStudentsFault) {
  if (!DelegatedCgroups::possible()) GTEST_SKIP() << "needs root and version 1 cgroups";
  const Strings command{"run",
                        shell.write("attempt.c", attempt_source()),
                        "--memory-limit",
                        "1GiB",
                        "--time-limit",
                        "30s",
                        "--format",
                        "json"};
  EXPECT_EQ(shell.grader(command, "touch 600").verdict(), "AC");
  shell.delegate_cgroups().limit_memory(mebibytes(330));  // room for a grader built with ASan
  shell.write("a.cpp",                                    // the compiler needs over 500 MiB for it
              "#define T(x) x, x, x, x, x, x, x, x, x, x\n#define M(x) T(T(T(T(T(T(x))))))\n"
              "int many[] = {M(1), M(2), M(3), M(4), M(5)};\nint main() {}");
  for (const char* cgroups : {"--cgroups=auto", "--cgroups=off"}) {
    Strings running = command;
    running.emplace_back(cgroups);
    for (const Strings& arguments : {running, {"run", "a.cpp", "--format=json", cgroups}}) {
      const Reply reply = shell.grader(arguments, "touch 600");
      EXPECT_EQ(reply.verdict(), "JE") << reply;
      EXPECT_THAT(reply["/message"], HasSubstr("the machine ran out of memory"));
    }
  }
}

TEST_F(Fault, AKilledHelperIsAJudgeErrorAndItsCgroupIsSweptUp) {
  if (!DelegatedCgroups::possible() || !shell.has_mode("namespaces")) {
    GTEST_SKIP() << "needs root, namespaces and version 1 cgroups";
  }
  shell.delegate_cgroups();
  shell.write("slow.c", sleeper);
  const Running running =
      shell.start({grader_path(), "judge", "./t", "slow.c", "--time-limit", "60s"});
  const std::vector<fs::path> family = family_once_asleep(running);
  kill(std::stoi(family.at(0).filename()), SIGKILL);  // the first helper runs the programs
  EXPECT_EQ(running.wait().status, 3);
  EXPECT_TRUE(eventually([&] { return have_ended(family); }));
  sleep(1);
  EXPECT_EQ(shell.grader({"judge", "./t", "a.c"}).status, 0);
}

TEST_F(Fault, AnInterruptedOrKilledGraderLeavesNothing) {
  shell.write("slow.c", sleeper);
  if (DelegatedCgroups::possible()) shell.delegate_cgroups();
  for (const std::string mode : {"namespaces", "landlock", "uid"}) {
    if (!shell.has_mode(mode)) continue;
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
      const Running running = shell.start(
          {grader_path(), "judge", "./t", "slow.c", "--time-limit", "60s", "--sandbox", mode});
      const std::vector<fs::path> family = family_once_asleep(running);
      kill(running.pid, signal);
      const Reply reply = running.wait();
      EXPECT_EQ(reply.status, 128 + signal);
      EXPECT_EQ(reply.out, "");
      EXPECT_EQ(contains(reply.err, "Interrupted after 0 of 1 tests"), signal != SIGKILL);
      const auto nothing_left = [&] {
        return fs::is_empty(shell.folder() / "tmp") && have_ended(family);
      };
      // After SIGKILL the helpers clean up on their own.
      EXPECT_TRUE(signal == SIGKILL ? eventually(nothing_left) : nothing_left())
          << mode << " " << signal;
    }
  }
}

}  // namespace
}  // namespace grader::e2e
