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

void SubmissionCache::read_ahead(Sql& sql, const std::vector<User>& users) {
  constexpr std::size_t many = 20;
  std::unique_lock lock(mutex_);
  if (users.size() < many + 2 * kept_.size()) return;
  lock.unlock();
  auto all = submissions_by_user(sql);
  lock.lock();
  for (const User& user : users) {
    kept_[user.id] = {user.revision,
                      std::make_shared<std::vector<SubmissionSummary>>(std::move(all[user.id]))};
  }
}

}  // namespace grader::server
