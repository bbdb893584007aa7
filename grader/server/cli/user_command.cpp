#include "reports/json_parts.hpp"
#include "server/cli/commands.hpp"
#include "server/course/accounts.hpp"
#include "server/course/credentials.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

void list_users(const Invocation& invocation, Database& database) {
  const std::vector<User> users = database.read(all_users);
  std::size_t width = 0;
  for (const User& user : users) width = std::max(width, display_width(user.login));
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  for (const User& user : users) {
    page.line(
        fmt::format("{}  {:<10}  {}", pad(user.login, width), to_string(user.role), user.name),
        user.active ? Tone::plain : Tone::faint);
  }
  const auto fields = [](const User& user) {
    return Json{{"name", user.login},
                {"full_name", user.name},
                {"role", to_string(user.role)},
                {"active", user.active}};
  };
  print(invocation.wants_json() ? document({{"users", array_of(users, fields)}}) : page.text());
}

/// It is switched on again, since this is also the way back in for an instructor.
User reset_user(Sql& sql, const std::string& login, const Log& log) {
  std::optional<User> user = find_login(sql, login);
  if (!user) throw InputError(tr("there is no account '{}'", login));
  lock_out(sql, user->id);
  if (!std::exchange(user->active, true)) {
    log.tell(tr("{} was switched off, and is now switched on", user->login));
  }
  update_user(sql, *user);
  return *user;
}

}  // namespace

ExitStatus run_user(const UserFlags& flags, const Invocation& invocation) {
  const DataFolder data = data_folder_of(flags.storage.data);
  const bool adds = flags.action == "add";
  const std::string login = flags.login.empty() ? "" : clean_login(flags.login);
  const DatabaseAddress address = database_address_of(flags.storage);
  const bool is_new = address.url.empty() && !is_file(data.database());
  if (address.url.empty()) adds ? data.create() : data.require();
  Database database(address);
  check_data_location(database, address, invocation.log);
  if (flags.action == "list") {
    list_users(invocation, database);
    return ExitStatus::done;
  }
  if (is_new) {
    invocation.log.tell(
        tr("there was no server's data in {}, so new data was made there. To add to a server that "
           "you have, name its folder with --data",
           resolve(data.path()).string()));
  }
  std::string password = new_code(4);
  const std::string hash = hash_password(password);
  std::string token;
  const User user = database.write([&](Sql& sql) {
    User own = adds ? enter_account(sql, login, flags.name, *named<Role>(flags.role))
                    : reset_user(sql, login, invocation.log);
    if (own.is_program()) {
      password.clear();
    } else {
      set_password_hash(sql, own.id, hash);
    }
    token = issue_api_token(sql, own.id);
    return own;
  });
  if (invocation.wants_json()) {
    print(document({{"name", user.login},
                    {"role", to_string(user.role)},
                    {"password", or_null(password)},
                    {"token", token}}));
    return ExitStatus::done;
  }
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  page.line(fmt::format("{} · {}", user.login, to_string(user.role)), Tone::strong);
  if (!password.empty()) page.line(tr("  password  {}", password));
  page.line(tr("  token     {}", token)).line(tr("They are shown only now."), Tone::faint);
  print(page.text());
  return ExitStatus::done;
}

}  // namespace grader::server
