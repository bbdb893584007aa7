#include "cli/watch.hpp"

#include <sys/stat.h>

#include <thread>

#include "problems/model/submitted.hpp"
#include "support/base/deadline.hpp"

namespace grader {
namespace {

/// Text that changes when a source is saved, added or removed. Polling sees what inotify misses:
/// a Windows drive under WSL2, a folder shared with a container, a network file system.
std::string state_of(const SourceFlags& sources, const OpenProblem& opened) {
  std::string state;
  try {
    const Language* named =
        sources.language.empty() ? nullptr : &opened.config.language(sources.language);
    for (const fs::path& file :
         paths_handed_in(sources.paths(), opened.problem, named, opened.config)) {
      struct stat status{};
      stat(file.c_str(), &status);
      state += fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size,
                           status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
  } catch (const InputError&) {
    return "";  // judging reports it
  }
  return state;
}

/// Returns once the state differs from `judged` and has come to rest, or `stop` is requested.
void wait_for_save(const std::string& judged, const SourceFlags& sources, const OpenProblem& opened,
                   const std::stop_token& stop) {
  bool changed = false;
  for (std::string last = judged; !stop.stop_requested();) {
    sleep_until(Clock::now() + std::chrono::milliseconds(changed ? 50 : 100), stop);
    std::string now = state_of(sources, opened);
    if (changed && now == last) return;
    changed |= now != last;
    last = std::move(now);
  }
}

void refuse_streams(const SourceFlags& sources) {
  for (const std::string& file : sources.files) {
    if (is_file(file) || is_folder(file)) continue;
    throw InputError(tr("--watch needs a saved file or a folder, and {} is neither", file));
  }
}

}  // namespace

void watch(const SourceFlags& sources, const OpenProblem& opened, const Invocation& invocation,
           const std::function<ExitStatus(const Invocation&)>& judge_once) {
  // No save can mend a mistake on the command line.
  invocation.jobs();
  if (!sources.language.empty()) opened.config.language(sources.language);
  refuse_streams(sources);

  while (!invocation.stop.stop_requested()) {
    std::stop_source outdated;
    const std::stop_callback interrupt(invocation.stop, [&] { outdated.request_stop(); });
    std::jthread watcher([&, judged = state_of(sources, opened)](const std::stop_token& leave) {
      const std::stop_callback unwind(leave, [&] { outdated.request_stop(); });
      wait_for_save(judged, sources, opened, outdated.get_token());
      outdated.request_stop();
    });
    try {
      judge_once({invocation.shared, invocation.locale, invocation.log, outdated.get_token(),
                  invocation.interruption});
    } catch (const Cancelled&) {
      continue;
    } catch (const InputError& error) {
      report_failure(error.message(), invocation.locale, invocation.shared.output.format);
    }
    print_aside(tr("\nWaiting for the next save. Ctrl-C ends.\n\n").in(invocation.locale));
    watcher.join();
  }
  throw Cancelled();
}

}  // namespace grader
