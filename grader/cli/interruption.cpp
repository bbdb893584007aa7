#include "cli/interruption.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>

#include <csignal>

#include "problems/formats/unpack.hpp"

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

/// A write to a closed pipe then fails, and its signal waits too. Ctrl-C closes the pipe of
/// `grader … | tee`.
sigset_t held_signals() {
  sigset_t set = stopping_signals();
  sigaddset(&set, SIGPIPE);
  return set;
}

/// The signal is never read, so it is still pending, and takes its course once unblocked.
void let_signals_through() {
  remove_unpacked_packages();
  const sigset_t set = held_signals();
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

}  // namespace

Interruption::Interruption() : leaving_(eventfd(0, EFD_CLOEXEC)) {
  const sigset_t set = stopping_signals();
  const sigset_t held = held_signals();
  pthread_sigmask(SIG_BLOCK, &held, nullptr);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  signals_ = Fd(signalfd(-1, &set, SFD_CLOEXEC));
  watcher_ = std::thread([this] {
    pollfd events[] = {{leaving_.get(), POLLIN, 0}, {signals_.get(), POLLIN, 0}};
    do {
      TEMP_FAILURE_RETRY(poll(events, 2, -1));
      if (events[1].revents == 0) return;
    } while (takes_termination());
    stop_unpacking();
    source_.request_stop();
    if (poll(events, 1, 3000) == 0) let_signals_through();
  });
}

std::stop_token Interruption::defer_termination() {
  defers_ = true;
  return terminating_.get_token();
}

bool Interruption::lost_reader() {
  sigset_t pending;
  struct sigaction action{};
  return sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1 &&
         sigaction(SIGPIPE, nullptr, &action) == 0 && action.sa_handler != SIG_IGN;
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
