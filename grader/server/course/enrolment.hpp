#pragma once

// Which account each row of a roster or a gradebook is. Faults throw InputError.

#include "course/handin/roster.hpp"
#include "server/course/accounts.hpp"

namespace grader::server {

/// How much a row needs the instructor's eye. A preview shows the highest first.
enum class ReviewPriority { none, doubt, not_a_student };

/// What is proposed for one row, for the instructor to correct.
struct AccountMatch {
  std::string login;  ///< empty to leave the row out
  Message reason;
  ReviewPriority attention = ReviewPriority::none;
};

/// For a gradebook: each row's student, where an identifier shows it, or else with `by_name`.
std::vector<AccountMatch> pair_with_students(Sql& sql, const std::vector<Person>& rows,
                                             bool by_name);

/// For a roster: each row's account or, if it has none, a login for a new one. That is its
/// identifier of the kind `login_kind`, or else its best.
std::vector<AccountMatch> pair_for_enrolment(Sql& sql, const std::vector<Person>& rows,
                                             std::optional<IdKind> login_kind);

/// Unless no two rows have the same login.
void require_distinct(const std::vector<Person>& rows, const Strings& logins);

struct Enrolment {
  std::vector<Invitation> invited;
  std::size_t known = 0;
};

/// Each row with a login gets a new account, or gives its name and identifiers to the student who
/// has that login.
Enrolment enrol(Sql& sql, const std::vector<Person>& rows, const Strings& logins);

}  // namespace grader::server
