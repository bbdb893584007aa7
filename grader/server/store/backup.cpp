#include "server/store/backup.hpp"

#include <fcntl.h>

#include "base/hash.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"

namespace grader::server {
namespace {

InputError unwritable(const fs::path& file) {
  return InputError(tr("cannot write {}: {}", "{}에 쓸 수 없습니다: {}", file.string(), reason()));
}

Inventory checked_inventory(const fs::path& file, const fs::path& origin) {
  Sqlite sql(file, true);
  const std::string state = sql.one<std::string>("PRAGMA integrity_check(1)").value_or("");
  if (state != "ok") {
    throw InputError(
        tr("{} is damaged: {}", "{}이(가) 손상되었습니다: {}", origin.string(), state));
  }
  return {sql.number("SELECT COUNT(*) FROM users"), sql.number("SELECT COUNT(*) FROM problems"),
          sql.number("SELECT COUNT(*) FROM submissions")};
}

void flush_to_disk(const fs::path& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) throw unwritable(path);
}

/// Throws StoreError too.
Inventory copy_database(const fs::path& from, const fs::path& to, const fs::path& draft) {
  Sqlite source(from, true);
  if (schema_version(source, from) == 0) {
    throw InputError(tr("{} is empty", "{}이(가) 비어 있습니다", from.string()));
  }
  if (!Fd(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) throw unwritable(to);
  try {
    source.run("VACUUM INTO $1", {draft.native()});
  } catch (const StoreError& error) {
    errno = ENOSPC;
    if (error.is_full()) throw unwritable(to);
    throw;
  }
  const Inventory inventory = checked_inventory(draft, from);
  flush_to_disk(draft);
  if (rename(draft.c_str(), to.c_str()) != 0) throw unwritable(to);
  flush_to_disk(to.parent_path());
  return inventory;
}

Inventory copy_whole(const fs::path& from, const fs::path& to) {
  const fs::path draft = to.parent_path() / (".new-" + random_name());
  try {
    return copy_database(from, to, draft);
  } catch (const Error& error) {
    unlink(draft.c_str());
    throw InputError(error.message());
  }
}

}  // namespace

Inventory back_up(const DataFolder& data, const fs::path& copy, bool force) {
  data.require();
  const fs::path target = resolve(copy);
  if (target.native().starts_with(data.database().native()) &&
      is_one_of(target.native().substr(data.database().native().size()), {"", "-wal", "-shm"})) {
    throw InputError(
        tr("{} is the database itself", "{}은(는) 데이터베이스 자체입니다", copy.string()));
  }
  std::error_code unused;
  if (fs::exists(target, unused) && !(force && is_file(target))) {
    throw InputError(tr("{} exists; name a new file, or pass --force to replace one",
                        "{}이(가) 이미 있습니다. 새 파일 이름을 적거나, 파일을 덮어쓰려면 "
                        "--force를 주세요",
                        copy.string()));
  }
  return copy_whole(data.database(), target);
}

Inventory restore(const fs::path& copy, const DataFolder& data) {
  open_file(copy);
  data.create();
  const Fd lock = data.occupy();
  // A log that an earlier database left would be played into this one.
  if (is_file(data.database()) || is_file(data.database().native() + "-wal")) {
    throw InputError(tr("{} has a database already; restore into a new folder",
                        "{}에 이미 데이터베이스가 있습니다. 새 폴더에 복원하세요",
                        data.path().string()));
  }
  return copy_whole(copy, data.database());
}

}  // namespace grader::server
