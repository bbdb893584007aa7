#include "server/store/database.hpp"

#include <fcntl.h>

#include "server/store/postgres.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"
#include "support/base/deadline.hpp"

namespace grader::server {
namespace {

std::unique_ptr<SqlConnection> writer_at(const DatabaseAddress& address, DatabaseUse use) {
  if (!address.url.empty()) {
    auto writer = std::make_unique<Postgres>(address.url);
    if (use != DatabaseUse::command) writer->occupy(use == DatabaseUse::replica);
    return writer;
  }
  // SQLite would let everyone read a file of its own making.
  const fs::path& file = address.file;
  if (!Fd(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) && errno != EEXIST) {
    throw InputError(tr("cannot write {}: {}", file.string(), reason()));
  }
  auto writer = std::make_unique<Sqlite>(file);
  schema_version(*writer);  // another program's file must stay as it is
  writer->script(
      "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216");
  return writer;
}

std::unique_ptr<SqlConnection> reader_at(const DatabaseAddress& address) {
  if (!address.url.empty()) return std::make_unique<Postgres>(address.url);
  auto reader = std::make_unique<Sqlite>(address.file, Sqlite::Mode::read_only);
  // Each write empties a reader's own cache, and one student's rows lie all over the file.
  reader->script("PRAGMA mmap_size = 2147418112");
  return reader;
}

}  // namespace

Database::Database(DatabaseAddress address, DatabaseUse use)
    : address_(std::move(address)), use_(use), writer_(writer_at(address_, use)) {
  if (schema_version(*writer_) < migrations().size())
    write([](Sql& sql) { migrate(sql, migrations()); });
}

std::unique_ptr<SqlConnection> Database::reserve(ExclusiveTask task, const std::stop_token& stop) {
  if (use_ != DatabaseUse::replica || address_.url.empty()) return nullptr;
  auto holder = std::make_unique<Postgres>(address_.url);
  while (!holder->try_reserving(static_cast<int>(task))) {
    sleep_until(Clock::now() + std::chrono::milliseconds(200), stop);
    if (stop.stop_requested()) throw Cancelled();
  }
  return holder;
}

void Database::borrowing(const std::function<void(SqlConnection&)>& use) {
  std::unique_lock lock(lending_);
  // Many threads may ask at once, but PostgreSQL allows few connections. It never waits long, since
  // it may hold one of them itself.
  constexpr int enough = 20;
  returned_.wait_for(lock, Seconds(1), [&] { return lent_ < enough; });
  ++lent_;
  std::unique_ptr<SqlConnection> reader;
  if (!readers_.empty()) {
    reader = std::move(readers_.back());
    readers_.pop_back();
  }
  lock.unlock();
  std::exception_ptr failure;
  try {
    if (!reader) reader = reader_at(address_);
    use(*reader);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (reader) readers_.push_back(std::move(reader));
  --lent_;
  returned_.notify_one();
  if (failure) std::rethrow_exception(failure);
}

void Database::writing(const Action& action, Durability durability, Locking locking) {
  const auto use = [&](SqlConnection& link) {
    const std::int64_t before = link.total_changes();
    link.write(action, durability, locking);
    if (link.total_changes() != before) is_full_ = false;
  };
  try {
    // A sole server writes through the connection that keeps other servers out.
    if (!address_.url.empty() && locking != Locking::everything &&
        (use_ != DatabaseUse::sole_server || locking == Locking::nothing))
      return borrowing(use);
    const std::lock_guard lock(writing_);
    use(*writer_);
  } catch (const StoreError& error) {
    if (error.is_full()) is_full_ = true;
    throw;
  }
}

}  // namespace grader::server
