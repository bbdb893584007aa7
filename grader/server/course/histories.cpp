#include "server/course/histories.hpp"

namespace grader::server {

History Histories::of(Sql& sql, const User& user) {
  std::unique_lock lock(mutex_);
  const Kept kept = kept_[user.id];
  lock.unlock();
  if (kept.revision == user.revision) return kept.tries;
  auto tries = std::make_shared<std::vector<Try>>(kept.tries ? *kept.tries : std::vector<Try>{});
  refresh_tries(sql, user.id, *tries);
  lock.lock();
  kept_[user.id] = {user.revision, tries};
  return tries;
}

}  // namespace grader::server
