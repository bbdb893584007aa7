// Two runs joined by pipes. This process holds every end, and closes a writer's only once that
// writer's exit is recorded. So neither side gets SIGPIPE, and neither sees the other's end early.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <atomic>
#include <condition_variable>
#include <thread>

#include "sandbox/sandbox.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;

/// A partner that has read less than these cannot blame the program for its time, or its memory.
constexpr std::int64_t flood = 128 << 10;
constexpr std::int64_t deluge = 8 << 20;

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

  /// Until the writer has ended.
  void for_each_piece(const std::function<void(std::string_view)>& visit) const {
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
      count = read(reader.get(), buffer.data(), buffer.size());
      if (count > 0) visit({buffer.data(), static_cast<std::size_t>(count)});
    }
  }

  /// Stands in for a reader that has ended.
  void drain() const {
    for_each_piece([](std::string_view /*piece*/) {});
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

RunResult Sandbox::run_unheard(const RunRequest& request, const std::stop_token& stop) {
  const Fd input = request.input.reopen();
  const Gate::Pass pass(gate_, request.timing.alone, stop);
  Pipe output;
  std::jthread sink([&] { output.drain(); });
  Side own = Side::of([&] { return exchange(request, input.get(), output.writer.get(), stop); });
  output.writer.reset();
  sink.join();
  if (stop.stop_requested()) throw Cancelled();
  if (own.failure) std::rethrow_exception(own.failure);
  own.result->had_company = pass.had_company();
  return std::move(*own.result);
}

RunResult Sandbox::converse(const RunRequest& request, const RunRequest& partner,
                            const std::function<bool(const RunResult&)>& is_final,
                            const std::stop_token& stop) {
  const Gate::Pass pass(gate_, request.timing.alone, stop);
  Pipe output;
  Pipe questions;
  Pipe replies;
  std::stop_source end_program;
  std::stop_source end_both;
  const std::stop_callback with_both(end_both.get_token(), [&] { end_program.request_stop(); });
  const std::stop_callback with_caller(stop, [&] { end_both.request_stop(); });
  std::mutex mutex;
  std::condition_variable changed;
  Side other;
  std::atomic<std::int64_t> printed = 0;
  std::int64_t heard = 0;  // before the partner ended
  // Noted as it happens: by the time that the program's end is known, the partner may have caught
  // up.
  std::atomic<bool> behind_at_deadline = false;
  const auto deadline = std::chrono::steady_clock::now() + request.limits.wall;

  // What the program prints passes through here, to be counted.
  std::jthread relay([&] {
    output.for_each_piece([&](std::string_view piece) {
      printed += std::ssize(piece);
      if (printed > request.limits.output.count) end_program.request_stop();
      if (std::chrono::steady_clock::now() >= deadline &&
          std::ssize(piece) + questions.unread() >= flood / 4) {
        behind_at_deadline = true;
      }
      write_all(questions.writer.get(), piece);
    });
    questions.writer.reset();
  });
  std::jthread thread([&] {
    Side side = Side::of([&] {
      return exchange(partner, questions.reader.get(), replies.writer.get(), end_both.get_token());
    });
    const bool final = side.failure || is_final(*side.result);
    {
      const std::lock_guard lock(mutex);
      other = std::move(side);
      heard = printed - questions.unread();
    }
    changed.notify_all();
    if (final) end_program.request_stop();
    replies.writer.reset();
    questions.drain();
  });
  Side own = Side::of([&] {
    return exchange(request, replies.reader.get(), output.writer.get(), end_program.get_token());
  });
  if (own.failure) end_both.request_stop();

  const auto waiting = [&] { return output.unread() + questions.unread(); };
  const bool ran_ahead =
      (waiting() >= flood / 4 || behind_at_deadline) && printed - questions.unread() >= flood;

  std::unique_lock lock(mutex);
  // A program may print a wrong answer and then crash. The partner gets time to read and judge what
  // was printed, or the verdict would depend on which of the two was quicker.
  if (own.result && own.result->outcome != Outcome::finished) {
    const auto has_ended = [&] { return other.ended(); };
    for (int waits = 0; waits < 400 && waiting() > 0 && !other.ended(); ++waits) {
      changed.wait_for(lock, milliseconds(5), has_ended);
    }
    changed.wait_for(lock, milliseconds(250), has_ended);
  }
  const bool partner_first = other.ended();
  lock.unlock();
  output.writer.reset();
  replies.drain();
  thread.join();
  relay.join();

  if (stop.stop_requested()) throw Cancelled();
  for (const Side* side : {&own, &other}) {
    if (side->failure) std::rethrow_exception(side->failure);
  }
  RunResult result = std::move(*own.result);
  if (partner_first && is_final(*other.result) && result.outcome != Outcome::cpu) {
    // A partner that keeps all that it is sent can be made to run out of memory.
    const bool drowned = heard >= deluge && other.result->outcome == Outcome::memory;
    result.outcome = drowned ? Outcome::output : Outcome::finished;
  } else if (printed > request.limits.output.count) {
    result.outcome = Outcome::output;
  }
  result.flooded = ran_ahead;
  result.had_company = pass.had_company();
  result.partner = std::make_shared<const RunResult>(std::move(*other.result));
  result.partner_first = partner_first;
  return result;
}

}  // namespace grader
