#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"

namespace grader {
namespace {

/// Undoes what a parent may have passed down that would break the grader.
void settle_process() {
  for (int fd = 0; fd <= STDERR_FILENO; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  std::signal(SIGCHLD, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails like any other
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = std::min<rlim_t>(files.rlim_max, 1 << 14);
    setrlimit(RLIMIT_NOFILE, &files);
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit space{};
    if (getrlimit(resource, &space) != 0) continue;
    space.rlim_cur = space.rlim_max;
    setrlimit(resource, &space);
  }
}

ExitStatus dispatch(const Strings& arguments, Locale locale, const std::stop_token& stop) {
  const Options options = parse_options(arguments, locale);
  if (options.help) {
    print(*options.help);
    return ExitStatus::done;
  }
  const std::map<std::string, ExitStatus (*)(const Invocation&)> commands{
      {"judge", judge_command},
      {"stress", judge_command},
      {"run", run_command},
      {"list", list_command},
      {"show", show_command},
      {"doctor", doctor_command},
      {"cache", cache_command},
      {"init", init_command},
      {"new", new_command},
      {"generate", generate_command},
      {"validate", validate_command},
      {"verify", verify_command},
      {"strengthen", strengthen_command},
      {"grade", grade_command},
      {"similar", similar_command},
      {"export", export_command},
      {"completion", completion_command}};
  const Log log(locale, options.verbose);
  return commands.at(options.command)({options, locale, log, stop});
}

ExitStatus run(const Strings& arguments) {
  settle_process();
  const Locale locale = choose_locale(peek_option(arguments, "--locale"));
  const auto fail = [&](ExitStatus status, const Message& message) {
    report_failure(message, locale, peek_option(arguments, "--format") == "json");
    return status;
  };
  const Interruption interruption;
  try {
    return dispatch(arguments, locale, interruption.token());
  } catch (const Cancelled&) {
    return ExitStatus::judge_error;  // never seen: `interruption` ends the process by the signal
  } catch (const InputError& error) {
    return fail(ExitStatus::bad_input, error.message());
  } catch (const Error& error) {
    return fail(ExitStatus::judge_error, error.message());
  } catch (const std::exception& error) {
    return fail(ExitStatus::judge_error,
                tr("unexpected failure: {}", "예상하지 못한 오류: {}", error.what()));
  }
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
  return static_cast<int>(grader::run({argv + std::min(argc, 1), argv + argc}));
}
