// Two runs joined by pipes. This process holds every end, and closes a writer's only once that
// writer's exit is recorded. So neither side gets SIGPIPE, and neither sees the other's end early.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <atomic>
#include <condition_variable>
#include <thread>

#include "base/deadline.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw JudgeError(tr("cannot create a pipe: {}", "파이프를 만들 수 없습니다: {}", reason()));
    }
    reader = Fd(ends[0]);
    writer = Fd(ends[1]);
    fchmod(reader.get(), 0666);  // so that another user id can open /dev/stdin
  }

  int unread() const {
    int bytes = 0;
    return ioctl(reader.get(), FIONREAD, &bytes) == 0 ? bytes : 0;
  }

  bool is_half_full() const { return unread() >= fcntl(reader.get(), F_GETPIPE_SZ) / 2; }

  /// Stands in for a reader that has ended, until the writer has too.
  void drain() const {
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
      count = read(reader.get(), buffer.data(), buffer.size());
    }
  }

  Fd reader;
  Fd writer;
};

struct Side {
  std::optional<RunResult> result;
  std::exception_ptr failure;

  bool ended() const { return result || failure; }

  template <typename Run>
  static Side of(Run run) {
    try {
      return {run(), nullptr};
    } catch (...) {
      return {std::nullopt, std::current_exception()};
    }
  }
};

}  // namespace

RunResult Sandbox::converse(const RunRequest& request, const RunRequest& partner,
                            const std::function<bool(const RunResult&)>& is_final,
                            const std::stop_token& stop) {
  const Gate::Pass pass(gate_, request.timing.alone, stop);
  Pipe questions;
  Pipe replies;
  std::stop_source end_program;
  std::stop_source end_both;
  const std::stop_callback with_both(end_both.get_token(), [&] { end_program.request_stop(); });
  const std::stop_callback with_caller(stop, [&] { end_both.request_stop(); });
  std::mutex mutex;
  std::condition_variable changed;
  Side other;
  std::atomic<bool> flooded = false;

  const std::jthread watcher([&](const std::stop_token& done) {
    while (!done.stop_requested() && !flooded) {
      sleep_until(Clock::now() + milliseconds(10), done);
      flooded = questions.is_half_full();
    }
  });
  std::jthread thread([&] {
    Side side = Side::of([&] {
      return exchange(partner, questions.reader.get(), replies.writer.get(), end_both.get_token());
    });
    const bool final = side.failure || is_final(*side.result);
    {
      const std::lock_guard lock(mutex);
      other = std::move(side);
    }
    changed.notify_all();
    if (final) end_program.request_stop();
    replies.writer.reset();
    questions.drain();
  });
  Side own = Side::of([&] {
    return exchange(request, replies.reader.get(), questions.writer.get(), end_program.get_token());
  });
  if (own.failure) end_both.request_stop();

  std::unique_lock lock(mutex);
  // A program may print a wrong answer and then crash. The partner gets time to read and judge what
  // was printed, or the verdict would depend on which of the two was quicker.
  if (own.result && own.result->outcome != Outcome::finished) {
    const auto has_ended = [&] { return other.ended(); };
    for (int waits = 0; waits < 400 && questions.unread() > 0 && !other.ended(); ++waits) {
      changed.wait_for(lock, milliseconds(5), has_ended);
    }
    changed.wait_for(lock, milliseconds(250), has_ended);
  }
  const bool partner_first = other.ended();
  lock.unlock();
  questions.writer.reset();
  replies.drain();
  thread.join();

  if (stop.stop_requested()) throw Cancelled();
  for (const Side* side : {&own, &other}) {
    if (side->failure) std::rethrow_exception(side->failure);
  }
  RunResult result = std::move(*own.result);
  if (partner_first && is_final(*other.result) && result.outcome != Outcome::cpu) {
    // A partner that keeps all that it is sent can be made to run out of memory.
    const bool drowned = flooded && other.result->outcome == Outcome::memory;
    result.outcome = drowned ? Outcome::output : Outcome::finished;
  }
  result.flooded = flooded;
  result.had_company = pass.had_company();
  result.partner = std::make_shared<const RunResult>(std::move(*other.result));
  result.partner_first = partner_first;
  return result;
}

}  // namespace grader
