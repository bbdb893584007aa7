#include "cli/interruption.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>

#include <csignal>

namespace grader {
namespace {

sigset_t stopping_signals() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGINT);
  sigaddset(&set, SIGTERM);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&set, SIGHUP);  // nohup ignores it
  return set;
}

/// The signal is never read, so it is still pending, and takes its course once unblocked.
void let_signals_through() {
  const sigset_t set = stopping_signals();
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

}  // namespace

Interruption::Interruption() : leaving_(eventfd(0, EFD_CLOEXEC)) {
  const sigset_t set = stopping_signals();
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  signals_ = Fd(signalfd(-1, &set, SFD_CLOEXEC));
  watcher_ = std::thread([this] {
    pollfd events[] = {{leaving_.get(), POLLIN, 0}, {signals_.get(), POLLIN, 0}};
    do {
      TEMP_FAILURE_RETRY(poll(events, 2, -1));
      if (events[1].revents == 0) return;
    } while (takes_termination());
    source_.request_stop();
    if (poll(events, 1, 3000) == 0) let_signals_through();
  });
}

std::stop_token Interruption::defer_termination() {
  defers_ = true;
  return terminating_.get_token();
}

bool Interruption::takes_termination() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGTERM);
  const timespec at_once{};
  if (!defers_ || sigtimedwait(&set, nullptr, &at_once) != SIGTERM) return false;
  terminating_.request_stop();
  return true;
}

Interruption::~Interruption() {
  eventfd_write(leaving_.get(), 1);
  watcher_.join();
  let_signals_through();
}

}  // namespace grader
