#include "server/course/news.hpp"

#include "base/deadline.hpp"

namespace grader::server {

void News::of_submission(Id user, Id submission) {
  const std::lock_guard lock(mutex_);
  progress_.erase(submission);
  has_changed_ = true;
  publish_(topic_of(user), "submission", fmt::format(R"({{"id":{}}})", submission));
}

void News::of_tests(Id user, Id submission, const std::vector<TestResult>& tests) {
  const std::lock_guard lock(mutex_);
  Progress& progress = progress_[submission];
  progress.verdicts.resize(tests.size());
  for (std::size_t i = 0; i < tests.size(); ++i) progress.verdicts[i] = to_string(tests[i].verdict);
  if (Clock::now() - progress.told < std::chrono::milliseconds(50 + tests.size() / 10)) return;
  progress.told = Clock::now();
  publish_(topic_of(user), "progress",
           fmt::format(R"({{"id":{},"progress":["{}"]}})", submission,
                       join(progress.verdicts, R"(",")")));
}

void News::of_run(Id user, Id run) {
  publish_(topic_of(user), "run", fmt::format(R"({{"id":{}}})", run));
}

void News::of_class() {
  const std::lock_guard lock(mutex_);
  has_changed_ = true;
}

void News::flush() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(has_changed_, false)) publish_(class_topic, "change", "{}");
}

Strings News::progress_of(Id submission) const {
  const std::lock_guard lock(mutex_);
  const auto found = progress_.find(submission);
  return found == progress_.end() ? Strings{} : found->second.verdicts;
}

}  // namespace grader::server
