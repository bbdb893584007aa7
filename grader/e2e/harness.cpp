#include "e2e/harness.hpp"

#include <grp.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>

namespace grader::e2e {
namespace {

constexpr uid_t nobody = 65534;

void give_to_nobody(const fs::path& path) {
  if (chown(path.c_str(), nobody, nobody) != 0)
    throw std::runtime_error("cannot chown " + path.string());
}

/// Holds the installation and the caches for as long as the test program runs.
const fs::path& shared_folder() {
  static const Scratch scratch;
  fs::permissions(scratch.path(), static_cast<fs::perms>(0755));
  return scratch.path();
}

std::vector<char*> pointers_to(Strings& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string Reply::operator[](const std::string& pointer) const {
  const auto document = nlohmann::json::parse(out, nullptr, false);
  const nlohmann::json::json_pointer path(pointer);
  if (document.is_discarded() || !document.contains(path)) return "(absent)";
  const auto& value = document.at(path);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::ostream& operator<<(std::ostream& stream, const Reply& reply) {
  return stream << "status " << reply.status << "\n" << reply.out.substr(0, 3000) << reply.err;
}

Reply Running::wait() const {
  int status = 0;
  waitpid(pid, &status, 0);
  Reply reply{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out.text(),
              err.text()};
  EXPECT_FALSE(contains_any(reply.err, {"Sanitizer", ": runtime error: "})) << reply;
  return reply;
}

Shell::Shell(bool ordinary) : as_nobody_(ordinary && geteuid() == 0) {
  const fs::path cache = shared_folder() / (as_nobody_ ? "cache-of-nobody" : "cache");
  for (const fs::path& own : {folder(), folder() / "tmp", cache}) {
    fs::create_directories(own);
    fs::permissions(own, static_cast<fs::perms>(0755));
    if (as_nobody_) give_to_nobody(own);
  }
  variables = {{"PATH", environment("PATH")}, {"LANG", "C.UTF-8"},
               {"HOME", environment("HOME")},  // where version managers keep their toolchains
               {"XDG_CACHE_HOME", cache},     {"XDG_CONFIG_HOME", folder() / "settings"},
               {"TMPDIR", folder() / "tmp"},  {"GRADER_BACKGROUND", "off"}};
  // The way to the user's systemd, which hands out cgroups.
  if (!as_nobody_) variables["XDG_RUNTIME_DIR"] = environment("XDG_RUNTIME_DIR");
}

std::string Shell::write(const fs::path& name, std::string_view bytes) const {
  const fs::path file = scratch_.write(name, bytes);
  for (fs::path own = file; as_nobody_ && own != folder(); own = own.parent_path())
    give_to_nobody(own);
  return file;
}

Running Shell::start(const Strings& command, std::string_view input) const {
  Strings words = command;
  Strings settings;
  for (const auto& [name, value] : variables) settings.push_back(name + "=" + value);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment_block = pointers_to(settings);
  const Fd in = Blob::of(input).reopen();
  Running running{0, Blob::writable(), Blob::writable()};
  running.pid = fork();
  if (running.pid < 0) throw std::runtime_error("cannot fork");
  if (running.pid > 0) return running;
  std::signal(SIGHUP, SIG_DFL);  // the tests may run under nohup
  const bool ready =
      dup2(in.get(), 0) == 0 && dup2(running.out.fd(), 1) == 1 && dup2(running.err.fd(), 2) == 2 &&
      chdir(folder().c_str()) == 0 && (!cgroups_ || cgroups_->join()) && enter(container) &&
      (!as_nobody_ || (setgroups(0, nullptr) == 0 && setgid(nobody) == 0 && setuid(nobody) == 0));
  if (ready) execvpe(arguments[0], arguments.data(), environment_block.data());
  _exit(127);
}

Reply Shell::run(const Strings& command, std::string_view input) const {
  return start(command, input).wait();
}

Reply Shell::grader(Strings arguments, std::string_view input) const {
  if (!explains && !arguments.empty() && arguments[0] == "judge") {
    arguments.insert(arguments.begin() + 1, "--no-explain");
  }
  if (explains && !hints && !arguments.empty() && is_one_of(arguments[0], {"judge", "stress"}))
    arguments.insert(arguments.begin() + 1, {"--hints", "none"});
  arguments.insert(arguments.begin(), grader_path());
  return run(arguments, input);
}

Reply Shell::judge(const std::string& problem, const std::string& name, std::string_view source,
                   Strings flags) const {
  flags.insert(flags.begin(), {"judge", problem, write(name, source), "--format", "json"});
  return grader(flags);
}

bool Shell::has_mode(const std::string& mode) const {
  // Asked of the kernel by other means, so that a fault of the grader's cannot skip its own tests.
  if (mode == "namespaces") return run({"unshare", "-Urmnpf", "--mount-proc", "true"}).status == 0;
  if (mode == "uid")
    return run({"setpriv", "--reuid=65534", "true"}).status == 0 && geteuid() == 0 && !as_nobody_;
  return landlock_abi() > 0;
}

const DelegatedCgroups& Shell::delegate_cgroups() {
  return cgroups_.emplace(as_nobody_ ? nobody : geteuid());
}

const fs::path& installation() {
  static const fs::path prefix = [] {
    fs::path folder = shared_folder() / "installed";
    const Reply reply =
        Shell().run({GRADER_CMAKE, "--install", GRADER_BUILD_DIR, "--prefix", folder});
    if (reply.status != 0) throw std::runtime_error("cannot install: " + reply.err);
    return folder;
  }();
  return prefix;
}

std::string grader_path() {
  return installation() / "bin/grader";
}

bool full_run() {
  return !environment("GRADER_FULL").empty();
}

int landlock_abi() {
  constexpr long landlock_create_ruleset = 444;
  return static_cast<int>(std::max(syscall(landlock_create_ruleset, nullptr, 0, 1), 0L));
}

std::string attempt_source() {
  return open_file(GRADER_SOURCE_DIR "/grader/e2e/fixtures/attempt.c").text();
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 12000 && !holds(); ++tries) usleep(10000);
  return holds();
}

}  // namespace grader::e2e
