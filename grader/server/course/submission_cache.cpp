#include "server/course/submission_cache.hpp"

namespace grader::server {

SubmissionHistory SubmissionCache::of(Sql& sql, const User& user) {
  std::unique_lock lock(mutex_);
  const Kept kept = kept_[user.id];
  lock.unlock();
  if (kept.revision == user.revision) return kept.submissions;
  auto submissions = std::make_shared<std::vector<SubmissionSummary>>(
      kept.submissions ? *kept.submissions : std::vector<SubmissionSummary>{});
  refresh_submissions(sql, user.id, *submissions);
  lock.lock();
  kept_[user.id] = {user.revision, submissions};
  return submissions;
}

}  // namespace grader::server
