#include "server/store/backup.hpp"

#include <fcntl.h>

#include "server/store/database.hpp"
#include "server/store/postgres.hpp"
#include "server/store/schema.hpp"
#include "server/store/settings.hpp"
#include "server/store/transfer.hpp"
#include "server/store/users.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

InputError unwritable(const fs::path& file) {
  return InputError(tr("cannot write {}: {}", file.string(), reason()));
}

BackupCounts inventory_of(Sql& sql) {
  return {sql.number("SELECT COUNT(*) FROM users"), sql.number("SELECT COUNT(*) FROM problems"),
          sql.number("SELECT COUNT(*) FROM submissions")};
}

BackupCounts checked_inventory(const fs::path& file, const std::string& origin) {
  Sqlite sql(file, Sqlite::Mode::read_only);
  const std::string state = sql.one<std::string>("PRAGMA integrity_check(1)").value_or("");
  if (state == "ok") return inventory_of(sql);
  throw InputError(tr("{} is damaged: {}", origin, state));
}

void flush_to_disk(const fs::path& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) throw unwritable(path);
}

using Fill = std::function<void(const fs::path& draft)>;

std::size_t required_version(Sql& source) {
  if (const std::size_t version = schema_version(source)) return version;
  throw InputError(tr("{} is empty", source.name()));
}

void copy_sqlite(Sqlite& source, const fs::path& draft) {
  required_version(source);
  source.run("VACUUM INTO $1", {draft.native()});
}

/// With the schema that the source has, which may be an earlier release's.
void copy_postgres(Postgres& source, const fs::path& draft) {
  Migrations steps = migrations();
  steps.resize(required_version(source));
  Sqlite copy(draft);
  copy.write([&](Sql& to) {
    migrate(to, steps);
    source.read([&](Sql& from) { transfer(from, to, copy); });
  });
}

/// `origin` is what a message calls the source.
BackupCounts write_copy(const fs::path& to, const std::string& origin, const Fill& fill) {
  const fs::path draft = to.parent_path() / (".new-" + random_name());
  if (!Fd(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) throw unwritable(to);
  try {
    fill(draft);
    // A copy that is served beside its original must not take that one's jobs from a broker.
    Sqlite(draft).script(
        "DELETE FROM settings WHERE name IN ('moved_to', 'installation'); DELETE FROM workers");
    const BackupCounts counts = checked_inventory(draft, origin);
    flush_to_disk(draft);
    if (rename(draft.c_str(), to.c_str()) != 0) throw unwritable(to);
    flush_to_disk(to.parent_path());
    return counts;
  } catch (const Error& error) {
    unlink(draft.c_str());
    const auto* store = dynamic_cast<const StoreError*>(&error);
    errno = ENOSPC;
    throw store != nullptr && store->is_full() ? unwritable(to) : InputError(error.message());
  }
}

void fill_postgres(Sqlite& source, Sql& target) {
  migrate(target, migrations());
  // A server that has only been started has its problems and a link for the instructor.
  if (has_accounts(target)) {
    throw InputError(tr("{} has accounts already; name an empty database", target.name()));
  }
  source.read([&](Sql& from) { transfer(from, target, source); });
  target.run("ANALYZE " + join(source.tables(), ", "));
}

}  // namespace

BackupCounts back_up(const DataFolder& data, const std::string& url, const fs::path& copy,
                     bool force) {
  if (url.empty()) data.require();
  const fs::path target = resolve(copy);
  if (target.native().starts_with(data.database().native()) &&
      is_one_of(target.native().substr(data.database().native().size()), {"", "-wal", "-shm"})) {
    throw InputError(tr("{} is the database itself", copy.string()));
  }
  std::error_code unused;
  if (fs::exists(target, unused) && !(force && is_file(target))) {
    throw InputError(
        tr("{} exists; name a new file, or pass --force to replace one", copy.string()));
  }
  return write_copy(target, url.empty() ? data.database().string() : "PostgreSQL",
                    [&](const fs::path& draft) {
                      if (!url.empty())
                        return copy_postgres(*std::make_unique<Postgres>(url), draft);
                      Sqlite source(data.database(), Sqlite::Mode::read_only);
                      if (schema_version(source) > 0) require_unmoved(source);
                      copy_sqlite(source, draft);
                    });
}

BackupCounts restore(const fs::path& copy, const DataFolder& data) {
  open_file(copy);
  data.create();
  const Fd lock = data.occupy();
  // A log that an earlier database left would be played into this one.
  if (is_file(data.database()) || is_file(data.database().native() + "-wal")) {
    throw InputError(
        tr("{} has a database already; restore into a new folder", data.path().string()));
  }
  return write_copy(data.database(), copy, [&](const fs::path& draft) {
    Sqlite source(copy, Sqlite::Mode::read_only);
    copy_sqlite(source, draft);
  });
}

BackupCounts move_to_postgres(const DataFolder& data, const std::string& url) {
  data.require();
  const Fd lock = data.occupy();
  try {
    Postgres target(url);
    target.occupy();
    Database upgraded({data.database()});
    const BackupCounts counts = checked_inventory(data.database(), upgraded.name());
    Sqlite source(data.database(), Sqlite::Mode::read_only);
    require_unmoved(source);
    target.write([&](Sql& sql) { fill_postgres(source, sql); });
    upgraded.write([&](Sql& sql) { set_setting(sql, "moved_to", target.name()); });
    return counts;
  } catch (const StoreError& error) {
    throw InputError(error.message());
  }
}

std::string moved_to(Sql& sql) {
  return setting(sql, "moved_to");
}

void require_unmoved(Sql& sql) {
  if (moved_to(sql).empty()) return;
  throw InputError(
      tr("{0} was moved to {1}; pass --database to use that. To go back to the day of the move, "
         "run `grader backup --restore {0} --data NEW-FOLDER`",
         sql.name(), moved_to(sql)));
}

}  // namespace grader::server
