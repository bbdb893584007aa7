#include "server/course/enrolment.hpp"

#include "server/course/credentials.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

/// A login that no roster has explained may be a student number, or anything else.
Roster roster_of(Sql& sql, const std::vector<User>& users) {
  auto identifiers = identifiers_of(sql, std::nullopt);
  std::vector<Person> people;
  for (const User& user : users) {
    Person person{{user.name == user.login ? "" : user.name, identifiers[user.id]}, user.login};
    const Identifier login{IdKind::unstated, user.login};
    const auto is_login = [&](const Identifier& id) { return id.key() == login.key(); };
    if (std::ranges::none_of(person.ids, is_login)) person.ids.push_back(login);
    people.push_back(std::move(person));
  }
  return Roster(std::move(people));
}

Message matched(const Match& match, const Roster& roster) {
  return tr("{}, by {}", roster.people()[*match.position].label(),
            match.by ? describe(*match.by) : tr("name alone"));
}

ReviewPriority attention_for(const Person& row, const Match& match, const Roster& roster) {
  const std::string& name = roster.people()[*match.position].name;
  const bool has_other_name =
      !name.empty() && !row.name.empty() && compare_names(row.name, name) != NameFit::same;
  return has_other_name ? ReviewPriority::doubt : ReviewPriority::none;
}

std::string login_for(const Person& row, std::optional<IdKind> wanted) {
  for (const IdKind kind : {wanted.value_or(IdKind::unstated), IdKind::unstated, IdKind::login,
                            IdKind::number, IdKind::email, IdKind::github}) {
    if (!row.id_of(kind).empty()) return row.id_of(kind);
  }
  return row.id;
}

bool is_test_student(const Person& row) {
  return !row.id_of(IdKind::canvas).empty() && row.id_of(IdKind::number).empty() &&
         is_one_of(folded(row.name), {"studenttest", "teststudent", "학생테스트", "테스트학생"});
}

/// For a row that is, or has the login of, someone who is no student.
AccountMatch left_out_as(const User& account) {
  if (account.role == Role::assistant) {
    return {"", tr("left out: {} is an assistant's account", account.login),
            ReviewPriority::not_a_student};
  }
  return {"",
          account.teaches() ? tr("left out: {} is an instructor's account", account.login)
                            : tr("left out: {} is a program's account", account.login),
          ReviewPriority::not_a_student};
}

/// For a row that fits some accounts in part, and none in full.
Message clash_of(const Person& row, const Match& match, const Roster& roster) {
  for (const Identifier& id : row.ids) {
    for (const auto& [position, held] : roster.holders_of(id.value)) {
      if (!match.candidates.contains(position)) continue;
      const Person& holder = roster.people()[position];
      return tr(
          "{0} already belongs to the account {1}. If this row is that person, type {2}. Otherwise "
          "it gets a new account, so check its id",
          id.value, holder.label(), holder.id);
    }
  }
  Strings labels;
  for (const std::size_t position : match.candidates)
    labels.push_back(roster.people()[position].label());
  return tr("this row could be {}. If it is, type that login. Otherwise it gets a new account",
            join(labels, " / "));
}

/// `holder` is whoever has `login`, which a new account would get.
AccountMatch enrolment_of(const Person& row, const Match& match, const Roster& roster,
                          const std::vector<User>& users, const std::string& login,
                          const std::optional<User>& holder) {
  if (is_test_student(row)) return {"", tr("Canvas's test student"), ReviewPriority::doubt};
  if (match.position && (match.by || (holder && holder->id == users[*match.position].id))) {
    const User& account = users[*match.position];
    if (account.role != Role::student) return left_out_as(account);
    return {account.login, matched(match, roster), attention_for(row, match, roster)};
  }
  if (holder && holder->role != Role::student) return left_out_as(*holder);
  if (holder) {
    return {"",
            tr("the login {0} is {1}'s. Type it if this row is theirs, or else another",
               holder->login, holder->name),
            ReviewPriority::doubt};
  }
  if (match.position) {
    return {login, tr("new, though {} has the same name", roster.people()[*match.position].label()),
            ReviewPriority::doubt};
  }
  if (!match.candidates.empty())
    return {login, clash_of(row, match, roster), ReviewPriority::doubt};
  return {login, tr("new")};
}

}  // namespace

std::vector<AccountMatch> pair_with_students(Sql& sql, const std::vector<Person>& rows,
                                             bool by_name) {
  std::vector<User> students = all_users(sql);
  std::erase_if(students,
                [](const User& user) { return user.role != Role::student || !user.active; });
  const Roster roster = roster_of(sql, students);
  std::vector<AccountMatch> proposals;
  for (const Match& match : roster.find_each(rows)) {
    const Person& row = rows[proposals.size()];
    if (match.position) {
      const bool is_taken = match.by || by_name;
      proposals.push_back({is_taken ? students[*match.position].login : "", matched(match, roster),
                           match.by ? attention_for(row, match, roster) : ReviewPriority::doubt});
    } else {
      proposals.push_back({"", match.candidates.empty() ? tr("no account fits") : match.why_not,
                           ReviewPriority::doubt});
    }
  }
  return proposals;
}

std::vector<AccountMatch> pair_for_enrolment(Sql& sql, const std::vector<Person>& rows,
                                             std::optional<IdKind> login_kind) {
  const std::vector<User> users = all_users(sql);
  const Roster roster = roster_of(sql, users);
  const std::vector<Match> matches = roster.find_each(rows);
  std::vector<AccountMatch> proposals;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string login = login_for(rows[i], login_kind);
    proposals.push_back(
        enrolment_of(rows[i], matches[i], roster, users, login, find_login(sql, login)));
  }
  return proposals;
}

void require_distinct(const std::vector<Person>& rows, const Strings& logins) {
  std::map<std::string, std::size_t> seen;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto [first, is_new] = seen.emplace(login_key(logins[i]), i);
    if (is_new || logins[i].empty()) continue;
    if (logins[first->second] == logins[i]) {
      throw InputError(tr("'{}' and '{}' have one login, {}", rows[first->second].label(),
                          rows[i].label(), logins[i]));
    }
    throw InputError(tr("'{}' and '{}' have one login, {}, apart from capitals or leading zeros",
                        rows[first->second].label(), rows[i].label(), logins[i]));
  }
}

Enrolment enrol(Sql& sql, const std::vector<Person>& rows, const Strings& logins) {
  require_distinct(rows, logins);
  Enrolment enrolment;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (logins[i].empty()) continue;
    const std::string name = join(split_words(rows[i].name), " ");
    std::optional<User> user = find_login(sql, logins[i]);
    if (!user) {
      user = open_account(sql, logins[i], name, Role::student, "");
      enrolment.invited.push_back(invite(sql, *user));
    } else {
      ++enrolment.known;
      if (user->role != Role::student) continue;
      if (!name.empty() && compare_names(name, user->name) != NameFit::same) {
        user->name = clean_name(name);
        update_user(sql, *user);
      }
    }
    for (const Identifier& id : rows[i].ids) {
      // A participant's number is for one assignment only.
      if (id.kind != IdKind::participant && id.value == rows[i].id_of(id.kind))
        set_identifier(sql, user->id, id);
    }
  }
  return enrolment;
}

}  // namespace grader::server
