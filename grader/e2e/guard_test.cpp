// What a submission and its compiler cannot reach, in every setting.

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <csignal>

#include "e2e/setting.hpp"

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

using Guard = InSetting;

TEST_P(Guard, ShutsOutTheUsersFiles) {
  for (const std::string what : {"read ", "write ", "truncate ", "empty ", "chmod ", "touch-time ",
                                 "unlink ", "rename ", "watch ", "reopen "}) {
    expect_shut_out(what + canary("secret"));
  }
  expect_shut_out("write " + canary("") + "-new");
  expect_shut_out("mkdir " + canary("") + "-folder");
  expect_shut_out("read /proc/self/root" + canary(""));
  expect_shut_out("read /usr/lib/../.." + canary(""));
}

TEST_P(Guard, ShutsOutAnswersReferencesAndTheCache) {
  for (const char* file : {"problems/maze/samples/1.ans", "reference/maze.cpp", "problems"}) {
    expect_shut_out("read " + (installation() / "share/grader" / file).string());
  }
  expect_shut_out("read " + shell.variables.at("XDG_CACHE_HOME") + "/grader/v1");
}

TEST_P(Guard, ConfinesTheCompiler) {
  shell.write("a.c", "int main(void) { return\n#include \"" + canary("0 /* secret */") + "\"\n; }");
  EXPECT_EQ(grader({"run", "a.c"}).verdict(), "CE");
  EXPECT_EQ(grader({"run", "a.c", "--sandbox", "none"}).verdict(), "AC");
  EXPECT_EQ(grader({"run", "a.c"}).verdict(), "CE") << "taken from the cache";
  for (const std::string device : {"/dev/zero", "/dev/urandom", "/dev/tty"}) {
    shell.write("b.c", "#include \"" + device + "\"\nint main(void) {}");
    Strings arguments = with_limits("{compiler: {time: 5s, memory: 64MiB}}");
    arguments.insert(arguments.begin(), {"run", "b.c"});
    EXPECT_EQ(grader(arguments).verdict(), "CE") << device;
  }
}

TEST_P(Guard, TakesOnlyRegularFilesFromACompiler) {
  // This language's compiler is a shell script, and its program prints what was compiled.
  const auto build = [&](const std::string& script) {
    Strings arguments = with_config(
        "toolchains: {sh: {command: /bin/sh, paths: [/bin, /usr/bin]}}\n"
        "languages: {sh: {extensions: [.sh], toolchain: sh, compile: ['{tool}', '{main}'],\n"
        "                 run: ['{tool}', -c, 'read word <{folder}/made && echo $word']}}");
    arguments.insert(arguments.begin(), {"run", shell.write("a.sh", script + "\necho >out/other")});
    return grader(arguments);
  };
  EXPECT_EQ(build("echo plain >out/made")["/output"], "plain\n");
  for (const std::string& script : {"ln -s " + canary("secret\n") + " out/made",
                                    "ln -s " + canary("secret\n") + " link; cat link >out/made",
                                    "ln " + canary("secret\n") + " link; cat link >out/made",
                                    std::string("mkfifo out/made; mkdir -m 0 out/closed")}) {
    const Reply reply = build(script);
    EXPECT_EQ(reply.verdict(), "RTE") << script << reply;
    EXPECT_EQ(reply["/output"], "") << script;
  }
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
  expect_shut_out("datagram-pair 0");
}

TEST_P(Guard, ShutsOutOtherProcesses) {
  // Root's decoy gives up its powers, as the control does, or the kernel itself would shield it.
  const Running decoy = shell.start(geteuid() == 0 && !GetParam().ordinary
                                        ? Strings{"setpriv", "--bounding-set=-all", "sleep", "600"}
                                        : Strings{"sleep", "600"});
  for (const std::string what : {"signal ", "pidfd ", "own-signals ", "limits ", "priority "}) {
    expect_shut_out(what + std::to_string(decoy.pid));
  }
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

TEST_P(Guard, RefusesWhatCrossesNamespacesOrHidesMemory) {
  for (const char* order : {"shared-memory 0", "memfd 0", "share 4096", "lock 0"}) {
    expect_shut_out(order);
  }
  expect_done("unknown-call 0");
}

TEST_P(Guard, KillsACallThroughAnotherArchitecturesEntry) {
  for (const char* order : {"x32 0", "i386 0"}) {
    // A kernel may lack the entry, or a container's own filter may stand before it.
    if (attempt(order, {"--sandbox", "none"})["/output"] != "done\n") continue;
    const Reply reply = attempt(order);
    EXPECT_EQ(reply.verdict(), "RTE") << order;
    EXPECT_THAT(reply["/message"], HasSubstr("32-bit or x32")) << order;
  }
}

TEST_P(Guard, PassesOnNothingOfItsParentsState) {
  const auto from_untidy_shell = [&](const std::string& command, const char* order) {
    shell.write("order", order);
    return shell
        .run({"script", "-qec",
              "exec 7<order; trap '' USR1; ulimit -Sc \"$(ulimit -Hc)\"; " + command + " <order",
              "/dev/null"})
        .out;
  };
  ASSERT_EQ(shell.run({"gcc", "attempt.c", "-o", "attempt"}).status, 0);
  for (const char* order : {"descriptor 7", "ignores 10", "terminal 0"}) {
    EXPECT_THAT(from_untidy_shell("./attempt", order), HasSubstr("done")) << order;
    EXPECT_THAT(from_untidy_shell(grader_path() + " run attempt.c --sandbox " + mode, order),
                HasSubstr("refused"))
        << order;
  }
  EXPECT_EQ(attempt("core 0")["/output"], "refused\n");
  expect_done("utf8 0");
}

TEST_P(Guard, RunsEveryInstalledLanguage) {
  const Reply reply = grader({"doctor"});
  EXPECT_EQ(reply.status, 0) << reply;
  EXPECT_EQ(reply["/sandbox"], mode);
  EXPECT_THAT(reply["/languages"], Not(HasSubstr("broken")));
  // Another user may not be able to reach a toolchain that is in this user's home.
  if (!GetParam().ordinary && mode != "uid") {
    for (int i = 0; reply[fmt::format("/languages/{}", i)] != "(absent)"; ++i) {
      const std::string id = reply[fmt::format("/languages/{}/id", i)];
      if (id == "kotlin" || id == "csharp") continue;  // only scripts/test-toolchains installs them
      EXPECT_NE(reply[fmt::format("/languages/{}/status", i)], "missing") << id;
    }
  }
  if (const auto abi = GetParam().landlock_abi) {
    EXPECT_EQ(reply["/modes/0/landlock_abi"], std::to_string(*abi));
  }
  EXPECT_THAT(reply["/modes"], HasSubstr("bugs in the kernel"));
}

INSTANTIATE_TEST_SUITE_P(Modes, Guard, testing::ValuesIn(settings_with_older_landlock()), name_of);

}  // namespace
}  // namespace grader::e2e
