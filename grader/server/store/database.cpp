#include "server/store/database.hpp"

#include <fcntl.h>

#include "server/store/schema.hpp"

namespace grader::server {
namespace {

void transact(Sqlite& connection, const char* begin, const std::function<void(Sql&)>& action) {
  try {
    connection.run(begin);
    action(connection);
    connection.run("COMMIT");
  } catch (...) {
    connection.roll_back();
    throw;
  }
}

}  // namespace

Database::Database(fs::path file) : file_(std::move(file)) {
  // SQLite would let everyone read a file of its own making.
  if (!Fd(open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) && errno != EEXIST) {
    throw InputError(
        tr("cannot write {}: {}", "{}에 쓸 수 없습니다: {}", file_.string(), reason()));
  }
  writer_.emplace(file_);
  const bool is_current = schema_version(*writer_, file_) == migrations().size();
  writer_->script(
      "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216");
  if (!is_current) write([&](Sql& sql) { migrate(sql, file_, migrations()); });
}

void Database::reading(const Action& action) {
  std::unique_lock lock(lending_);
  std::unique_ptr<Sqlite> reader;
  if (!readers_.empty()) {
    reader = std::move(readers_.back());
    readers_.pop_back();
  }
  lock.unlock();
  if (!reader) {
    reader = std::make_unique<Sqlite>(file_, true);
    // Each write empties a reader's own cache, and one student's rows lie all over the file.
    reader->script("PRAGMA mmap_size = 2147418112");
  }
  std::exception_ptr failure;
  try {
    transact(*reader, "BEGIN", action);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  readers_.push_back(std::move(reader));
  if (failure) std::rethrow_exception(failure);
}

void Database::writing(const Action& action, Durability durability) {
  const std::lock_guard lock(writing_);
  try {
    writer_->script(durability == Durability::full ? "PRAGMA synchronous = FULL"
                                                   : "PRAGMA synchronous = NORMAL");
    const std::string changes = "SELECT total_changes()";
    const std::int64_t before = is_full_ ? writer_->number(changes) : 0;
    transact(*writer_, "BEGIN IMMEDIATE", action);
    if (is_full_ && writer_->number(changes) > before) is_full_ = false;
  } catch (const StoreError& error) {
    if (error.is_full()) is_full_ = true;
    throw;
  }
}

}  // namespace grader::server
