#include "support/base/process.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <chrono>
#include <csignal>
#include <mutex>
#include <utility>

#include <boost/version.hpp>
#if BOOST_VERSION >= 108800
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#endif

#include "support/base/deadline.hpp"
#include "support/base/error.hpp"
#include "support/base/fd.hpp"

namespace grader {

#if BOOST_VERSION >= 108800
namespace bp = boost::process::v1;
#else
namespace bp = boost::process;
#endif

struct ChildProcess::State {
  bp::child child;
};

ChildProcess::ChildProcess(const Strings& command, int input, int output)
    : state_(std::make_unique<State>()) {
  const Fd null(open("/dev/null", O_RDWR | O_CLOEXEC));
  const auto prepare = [&](auto& executor) {
    // A session of its own keeps the terminal's Ctrl-C away, so that it ends in good order.
    if (dup2(input < 0 ? null.get() : input, 0) < 0 ||
        dup2(output < 0 ? null.get() : output, 1) < 0 || dup2(null.get(), 2) < 0 || setsid() < 0 ||
        chdir("/") != 0) {
      executor.set_error(std::error_code(errno, std::system_category()), "prepare");
    }
  };
  // Boost.Process creates its error pipe without O_CLOEXEC, so a concurrent spawn would inherit it.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  try {
    state_->child =
        bp::child(bp::exe = command.front(), bp::args = Strings(command.begin() + 1, command.end()),
                  bp::extend::on_exec_setup = prepare);
  } catch (const std::system_error& error) {
    throw JudgeError(tr("cannot start {}: {}", command.front(), error.code().message()));
  }
}

ChildProcess::~ChildProcess() {
  wait();
}

bool ChildProcess::wait() {
  std::error_code error;
  state_->child.wait(error);
  return !error && state_->child.native_exit_code() == 0;
}

void ChildProcess::kill() {
  killpg(state_->child.id(), SIGKILL);
}

std::optional<std::string> capture_output(const Strings& command, const std::stop_token& stop) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  const Fd reader(ends[0]);
  Fd writer(ends[1]);
  std::optional<ChildProcess> child;
  try {
    child.emplace(command, -1, writer.get());
  } catch (const JudgeError&) {
    return std::nullopt;
  }
  writer.reset();

  constexpr std::size_t longest_output = 1 << 16;
  const auto deadline = Clock::now() + std::chrono::seconds(30);
  std::string output;
  while (!stop.stop_requested() && Clock::now() < deadline && output.size() < longest_output) {
    pollfd readable{reader.get(), POLLIN, 0};
    if (poll(&readable, 1, 50) <= 0) continue;
    std::array<char, 4096> buffer{};
    const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
    if (count <= 0) return child->wait() ? std::optional(output) : std::nullopt;
    output.append(buffer.data(), static_cast<std::size_t>(count));
  }
  child->kill();
  if (stop.stop_requested()) throw Cancelled();
  return std::nullopt;
}

}  // namespace grader
