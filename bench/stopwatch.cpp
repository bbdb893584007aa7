// bench_stopwatch REPORT COUNT COMMAND...: spawns and awaits COMMAND, COUNT times, then writes the
// elapsed seconds and the peak memory in KiB to REPORT. Fails as soon as COMMAND does.
//
// Python would add its own time to each spawn, and its own size to the peak that a child reports.

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

bool succeeds(char** command) {
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, command[0], nullptr, nullptr, command, environ)) {
    std::fprintf(stderr, "%s: %s\n", command[0], std::strerror(error));
    return false;
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs("usage: bench_stopwatch REPORT COUNT COMMAND...\n", stderr);
    return 2;
  }
  const auto start = std::chrono::steady_clock::now();
  for (int left = std::atoi(argv[2]); left > 0; --left) {
    if (!succeeds(argv + 3)) return 1;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  std::FILE* const report = std::fopen(argv[1], "w");
  if (report == nullptr) {
    std::perror(argv[1]);
    return 2;
  }
  std::fprintf(report, "%.9f %ld\n", elapsed.count(), usage.ru_maxrss);
  return std::fclose(report) == 0 ? 0 : 2;
}
