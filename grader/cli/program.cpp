#include "cli/program.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/installation.hpp"
#include "cli/invocation.hpp"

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

/// The server is a program of its own, so that judging a file never loads its libraries.
[[noreturn]] void hand_over(Strings arguments) {
  if (resolve("/proc/self/exe") == server_path()) {
    throw InputError(tr("use grader for that command"));
  }
  if (!is_file(server_path())) {
    throw JudgeError(
        tr("this copy was built without the server; run the command through scripts/grader, which "
           "builds it, and then install again if you had"));
  }
  arguments.insert(arguments.begin(), server_path());
  std::vector<char*> words;
  for (std::string& word : arguments) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words.front(), words.data());
  throw JudgeError(tr("cannot start {}: {}", arguments.front(), reason()));
}

ExitStatus dispatch(const Strings& arguments, const std::vector<Command>& commands, Locale locale,
                    Interruption& interruption) {
  const CommandLine line = parse_command_line(arguments, commands, locale);
  if (line.command == nullptr) {
    print(line.help);
    return ExitStatus::done;
  }
  if (!line.command->run) hand_over(arguments);
  const Log log(locale, line.shared.output.verbose);
  return line.command->run({line.shared, locale, log, interruption.token(), interruption});
}

ExitStatus run(const Strings& arguments, const std::vector<Command>& commands) {
  settle_process();
  const Locale locale = choose_locale(peek_option(arguments, "--locale"));
  const auto fail = [&](ExitStatus status, const Message& message) {
    if (Interruption::lost_reader()) return status;
    report_failure(message, locale, peek_option(arguments, "--format"));
    return status;
  };
  Interruption interruption;
  try {
    return dispatch(arguments, commands, locale, interruption);
  } catch (const Cancelled&) {
    return ExitStatus::judge_error;  // never seen: `interruption` ends the process by the signal
  } catch (const InputError& error) {
    return fail(ExitStatus::bad_input, error.message());
  } catch (const Error& error) {
    return fail(ExitStatus::judge_error, error.message());
  } catch (const std::exception& error) {
    return fail(ExitStatus::judge_error, tr("unexpected failure: {}", error.what()));
  }
}

}  // namespace

int run_program(int argc, char** argv, const std::vector<Command>& commands) {
  return static_cast<int>(run({argv + std::min(argc, 1), argv + argc}, commands));
}

}  // namespace grader
