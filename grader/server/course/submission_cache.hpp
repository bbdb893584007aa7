#pragma once

#include "server/store/submissions.hpp"
#include "server/store/users.hpp"

namespace grader::server {

/// All of one user's submissions, the oldest first.
using SubmissionHistory = std::shared_ptr<const std::vector<SubmissionSummary>>;

/// Keeps each user's submissions, which lie all over the database, until their revision changes.
/// Safe to share between threads.
class SubmissionCache {
 public:
  /// No older than `user`, who must not have been read later than what `sql` sees.
  SubmissionHistory of(Sql& sql, const User& user);

  /// Saves a query for each, if they are many and most are not kept yet.
  void read_ahead(Sql& sql, const std::vector<User>& users);

 private:
  struct Kept {
    std::int64_t revision = -1;
    SubmissionHistory submissions;
  };

  std::mutex mutex_;
  std::map<Id, Kept> kept_;
};

}  // namespace grader::server
