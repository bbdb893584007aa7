#include "cli/background.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "cli/installation.hpp"
#include "support/base/process.hpp"

namespace grader {

Strings warming_command(const Invocation& invocation, JudgingContext& context,
                        Submission submission, const std::optional<fs::path>& set) {
  if (environment("GRADER_BACKGROUND") == "off") return {};
  std::optional<Shortcut> missing;
  try {
    Workshop& workshop = context.workshop;
    Recipe recipe = workshop.plan(submission, std::nullopt, invocation.stop);
    missing = workshop.compiler().missing_shortcut(recipe);
    if (const std::string& id = submission.language->fallback; !missing && !id.empty()) {
      recipe = workshop.plan_as(context.config.language(id), std::move(recipe), invocation.stop);
      if (workshop.cache().has(recipe.key)) missing = workshop.compiler().missing_shortcut(recipe);
    }
    submission.language = recipe.language;
  } catch (const JudgeError&) {
    return {};  // the result has said what is wrong
  }
  if (!missing) return {};
  Strings command{resolve("/proc/self/exe"), "cache", "warm", "--jobs=1",
                  "--language=" + submission.language->id};
  const auto pass_on = [&](const char* flag, const std::string& value) {
    if (!value.empty()) command.insert(command.end(), {flag, value});
  };
  pass_on("--like", missing->sample);
  pass_on("--set", set ? resolve(*set) : bundled_set_path());
  const std::string& config = invocation.shared.settings.config;
  pass_on("--config", config.empty() ? "" : resolve(config));
  pass_on("--sandbox", invocation.shared.sandbox.mode);
  pass_on("--cgroups", invocation.shared.sandbox.cgroups);
  return command;
}

void start_in_background(const Strings& command, const Log& log) {
  if (command.empty()) return;
  // The job holds the lock as its standard input, for as long as it lives.
  const Fd lock(open(cache_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || access(cache_path().c_str(), W_OK) != 0 ||
      flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    return;
  }
  Strings niced{"/usr/bin/setsid", "--fork", "/usr/bin/nice", "-n", "19"};
  niced.insert(niced.end(), command.begin(), command.end());
  try {
    if (ChildProcess(niced, lock.get(), -1).wait())
      log.trace("in the background: " + join(command, " "));
  } catch (const JudgeError&) {
    return;  // the next compile is merely no faster
  }
}

}  // namespace grader
