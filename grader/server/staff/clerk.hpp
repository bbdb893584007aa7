#pragma once

#include "server/course/course.hpp"
#include "server/worker/brief.hpp"

namespace grader::server {

/// Turns jobs into briefs, and findings into results, wherever the work is done. Safe to share
/// between threads.
class Clerk {
 public:
  explicit Clerk(Course& course) : course_(course) {}

  /// Empty if the job has gone with its problem.
  std::optional<Brief> brief_for(const Job& job);

  /// A change that stores them, unless the attempt is not the latest, and says whether it did.
  /// Throws InputError if they are damaged.
  std::function<bool(Sql&)> filing(const Job& job, const Findings& findings);

  /// Call it once they are committed.
  void count(const Job& job, const Findings& findings);

  /// Tells those who are watching that it has begun, ended or gone back.
  void announce(const Job& job);

  void add_busy_time(Duration time) { busy_microseconds_ += time.count(); }
  Duration busy_time() const { return Duration(busy_microseconds_); }
  std::int64_t judged() const { return judged_; }
  std::int64_t judge_errors() const { return judge_errors_; }

 private:
  Course& course_;
  std::atomic<std::int64_t> judged_ = 0;
  std::atomic<std::int64_t> judge_errors_ = 0;
  std::atomic<std::int64_t> busy_microseconds_ = 0;
};

}  // namespace grader::server
