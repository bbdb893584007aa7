#pragma once

#include "server/dispatch/job_recorder.hpp"
#include "server/store/workers.hpp"

namespace grader::server {

/// Whoever does a server's jobs: its own threads, or workers behind a broker. Safe to share between
/// threads.
class WorkerPool {
 public:
  struct Load {
    std::int64_t seats = 0;
    std::int64_t busy = 0;
  };

  explicit WorkerPool(Course& course) : recorder(course) {}
  virtual ~WorkerPool() = default;

  /// Call it once a job is queued.
  virtual void wake() = 0;

  virtual Load load() = 0;

  /// It may take a moment.
  virtual std::vector<WorkerRecord> records() = 0;

  /// How long it is since any worker had a job.
  virtual Clock::duration idle_time() const = 0;

  /// How many other runs this machine has room for.
  virtual int spare_seats() const = 0;

  /// Whether submissions are being put back because a disk is full.
  virtual bool is_stalled() const = 0;

  JobRecorder recorder;
};

}  // namespace grader::server
