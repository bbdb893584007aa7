#pragma once

#include "server/store/submissions.hpp"
#include "server/store/users.hpp"

namespace grader::server {

/// All of one user's tries, the oldest first.
using History = std::shared_ptr<const std::vector<Try>>;

/// Keeps each user's tries, which lie all over the database, until their revision rises. Safe to
/// share between threads.
class Histories {
 public:
  /// No older than `user`, who must not have been read later than what `sql` sees.
  History of(Sql& sql, const User& user);

 private:
  struct Kept {
    std::int64_t revision = -1;
    History tries;
  };

  std::mutex mutex_;
  std::map<Id, Kept> kept_;
};

}  // namespace grader::server
