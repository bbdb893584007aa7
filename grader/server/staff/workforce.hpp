#pragma once

#include "server/staff/clerk.hpp"
#include "server/store/workers.hpp"

namespace grader::server {

/// Whoever does a server's jobs: its own Crew, or workers behind a Dispatcher. Safe to share
/// between threads.
class Workforce {
 public:
  struct Load {
    std::int64_t seats = 0;
    std::int64_t busy = 0;
  };

  virtual ~Workforce() = default;

  /// Call it once a job is queued.
  virtual void wake() = 0;

  virtual Load load() = 0;

  /// It may take a moment.
  virtual std::vector<WorkerRecord> roster() = 0;

  /// How long it is since any worker had a job.
  virtual Clock::duration idle_time() const = 0;

  /// How many other runs this machine has room for.
  virtual int spare_seats() const = 0;

  /// Whether submissions are being put back because a disk is full.
  virtual bool is_stalled() const = 0;
};

}  // namespace grader::server
