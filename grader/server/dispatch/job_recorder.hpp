#pragma once

#include "server/course/course.hpp"
#include "server/worker/job_spec.hpp"

namespace grader::server {

/// From the course as it stands. Empty if the job has gone with its problem.
std::optional<JobSpec> spec_for(const Job& job, Course& course, const CourseContent& content);

/// Empty unless the job gives one. Throws InputError if it is damaged.
std::optional<Result> verdict_in(const JobOutcome& outcome, const Job& job);

/// Prepares the storing of jobs' outcomes, and counts and announces them, wherever they were
/// carried out. Safe to share between threads.
class JobRecorder {
 public:
  explicit JobRecorder(Course& course) : course_(course) {}

  /// A change that stores it, unless the attempt is not the latest, and says whether it did.
  /// Throws InputError if it is damaged.
  std::function<bool(Sql&)> transaction_for(const Job& job, const JobOutcome& outcome,
                                            const std::optional<Result>& result);

  /// Call it once the outcome is committed.
  void count(const Job& job, const std::optional<Result>& result);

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
