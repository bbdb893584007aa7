#pragma once

#include <map>
#include <mutex>

#include "judge/result.hpp"
#include "server/store/sql.hpp"

namespace grader::server {

/// Tells those who are watching what has changed. Safe to share between threads.
class News {
 public:
  using Publish = std::function<void(const std::string& topic, const std::string& event,
                                     const std::string& data)>;

  /// Its event `change` says only that some scores or lists may have.
  static constexpr const char* class_topic = "class";
  static std::string topic_of(Id user) { return "user " + std::to_string(user); }

  explicit News(Publish publish) : publish_(std::move(publish)) {}

  /// Its status, verdict or explanation has changed.
  void of_submission(Id user, Id submission);
  void of_tests(Id user, Id submission, const std::vector<TestResult>& tests);
  void of_run(Id user, Id run);
  void of_class();

  /// Sends one `change` if there have been any since the last call.
  void flush();

  /// The verdicts of a submission's tests, while they are running.
  Strings progress_of(Id submission) const;

 private:
  struct Progress {
    Strings verdicts;
    std::chrono::steady_clock::time_point told;
  };

  Publish publish_;
  mutable std::mutex mutex_;
  std::map<Id, Progress> progress_;
  bool has_changed_ = false;
};

}  // namespace grader::server
