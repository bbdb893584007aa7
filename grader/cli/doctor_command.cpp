#include <sys/resource.h>

#include <algorithm>

#include "cli/invocation.hpp"
#include "judging/judge/schedule.hpp"
#include "languages/family.hpp"
#include "languages/repairing.hpp"

namespace grader {
namespace {

struct DoctorFlags {
  void declare(Parser& parser) { declare_sandbox(parser); }
};

bool setting_is(const fs::path& file, std::string_view value) {
  return access(file.c_str(), R_OK) == 0 && trim(read_file(file, kibibytes(4))) == value;
}

Message how_to_get(SandboxMode mode) {
  if (mode == SandboxMode::uid) {
    return tr("uid needs root, and is meant for a container that offers neither other mode.");
  }
  if (mode == SandboxMode::landlock) {
    return tr(
        "landlock needs Linux 5.13 or later with `landlock` among the kernel's lsm= modules; "
        "on WSL2, run `wsl --update`.");
  }
  const auto set_with = [](const char* setting) {
    return tr("namespaces are switched off here; `sudo sysctl {}` allows them.", setting);
  };
  if (setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1")) {
    return set_with("kernel.apparmor_restrict_unprivileged_userns=0");
  }
  if (setting_is("/proc/sys/kernel/unprivileged_userns_clone", "0")) {
    return set_with("kernel.unprivileged_userns_clone=1");
  }
  if (setting_is("/proc/sys/user/max_user_namespaces", "0"))
    return set_with("user.max_user_namespaces=15000");
  return tr(
      "namespaces are usually refused inside a container; for Docker, pass `--security-opt "
      "seccomp=unconfined --security-opt systempaths=unconfined`.");
}

void advise(DoctorView& view, bool wants_cgroups) {
  for (const ModeCheck& check : view.modes) {
    const bool needless = check.mode == SandboxMode::uid && !view.chosen_mode.empty();
    if (check.failure.empty() || needless) continue;
    view.advice.push_back(how_to_get(check.mode) + (view.chosen_mode.empty()
                                                        ? Message{}
                                                        : tr(" One working mode is enough.")));
  }
  if (view.cgroups == "none" && wants_cgroups) {
    view.advice.push_back(
        tr("No cgroup is available. Verdicts do not depend on one; a login session with systemd "
           "and dbus-user-session provides it."));
  }
  const auto lacks_grammar = [](const Family* family) {
    return family->repairing != nullptr && family->repairing->grammar() == nullptr;
  };
  if (std::ranges::any_of(families(), lacks_grammar)) {
    view.advice.push_back(
        tr("npm could not fetch the grammars for this build, so it names no wrong lines. Once npm "
           "works, delete the folder `build` and build again."));
  }
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 &&
      stack.rlim_max < static_cast<rlim_t>(mebibytes(1024).count)) {
    view.advice.push_back(
        tr("The stack's hard limit is {}, so deep recursion may fail. Remove `ulimit -s` "
           "from your shell's start-up files, or use `ulimit -Ss`.",
           to_string(Bytes{static_cast<std::int64_t>(stack.rlim_max)})));
  }
}

/// A language that is not installed is no fault, except C++, which makes the bundled tests.
bool is_healthy(const DoctorView& view) {
  const auto usable = [](const LanguageCheck& check) {
    return check.status == LanguageCheck::Status::works ||
           (check.status == LanguageCheck::Status::missing && check.id != "cpp20");
  };
  const auto protects = [&](const ModeCheck& check) {
    return to_string(check.mode) == view.chosen_mode && check.works();
  };
  return std::any_of(view.modes.begin(), view.modes.end(), protects) &&
         std::all_of(view.languages.begin(), view.languages.end(), usable) &&
         view.cache.problem.empty();
}

DoctorView examine(const Invocation& invocation) {
  JudgingContext context(invocation, invocation.config(invocation.catalog().sets().front()));
  const StatusLine status;
  status.show(tr("  Checking…").in(invocation.locale));
  DoctorView view;
  const SandboxSettings settings = invocation.sandbox_settings(context.config);
  for (const SandboxMode mode : protecting_modes) {
    view.modes.push_back(check_mode(settings, mode, invocation.stop));
  }
  try {
    view.chosen_mode = to_string(context.workshop.protection().mode);
    view.cgroups = cgroup_name(context.workshop.protection().cgroup_version);
  } catch (const JudgeError& error) {
    invocation.log.trace(error.what());  // every language reports it below
  }
  view.languages.resize(context.config.languages.size());
  run_in_order(view.languages.size(), invocation.jobs(), invocation.stop,
               [&](std::size_t i, const std::stop_token& stop) {
                 view.languages[i] =
                     check_language(context.config.languages[i], context.workshop, stop);
                 return true;
               });
  view.cache = probe_cache(context.cache);
  advise(view, settings.cgroups);
  view.healthy = is_healthy(view);
  return view;
}

ExitStatus run_doctor(const DoctorFlags& /*flags*/, const Invocation& invocation) {
  const DoctorView view = examine(invocation);
  invocation.report(view);
  return view.healthy ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace

Command doctor_command() {
  return {"doctor", tr("Try every protection and language"), run_doctor};
}

}  // namespace grader
