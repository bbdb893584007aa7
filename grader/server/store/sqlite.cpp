#include "server/store/sqlite.hpp"

#include <sqlite3.h>

namespace grader::server {
namespace {

class SqliteRow : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

 private:
  bool is_null(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }
  std::int64_t integer(int column) const override {
    return sqlite3_column_int64(statement_, column);
  }
  double real(int column) const override { return sqlite3_column_double(statement_, column); }
  std::string_view bytes(int column) const override {
    const void* data = sqlite3_column_blob(statement_, column);
    return {static_cast<const char*>(data),
            static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
  }

  sqlite3_stmt* statement_;
};

/// A null pointer would bind null, so empty text needs a place of its own.
struct Binder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, place); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, place, number); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, place, text.empty() ? "" : text.data(), text.size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  int operator()(SqlBlob data) const {
    return sqlite3_bind_blob64(statement, place, data.bytes.empty() ? "" : data.bytes.data(),
                               data.bytes.size(), SQLITE_STATIC);
  }
};

}  // namespace

Sqlite::Sqlite(fs::path file, Mode mode)
    : file_(std::move(file)), connection_(nullptr, sqlite3_close_v2) {
  constexpr int patience_ms = 20'000;
  sqlite3* opened = nullptr;
  const int access = mode == Mode::read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  const int status =
      sqlite3_open_v2(fs::absolute(file_).c_str(), &opened, access | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, patience_ms);
  sqlite3_extended_result_codes(opened, 1);
}

void Sqlite::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const int cause = sqlite3_system_errno(connection_.get());
  const bool is_system = (status & 0xff) == SQLITE_IOERR || (status & 0xff) == SQLITE_CANTOPEN;
  if (status == SQLITE_FULL ||
      (is_system && (cause == ENOSPC || cause == EDQUOT || cause == EFBIG))) {
    throw StoreError(tr("the disk that holds {} is full", file_.string()), StoreError::Cause::full);
  }
  throw StoreError(
      verbatim(fmt::format("{}: {}{}", file_.string(), sqlite3_errmsg(connection_.get()),
                           is_system && cause != 0 ? " (" + reason(cause) + ")" : "")),
      StoreError::Cause::other);
}

sqlite3_stmt* Sqlite::prepared(const std::string& statement) {
  if (const auto found = prepared_.find(statement); found != prepared_.end())
    return found->second.get();
  // To SQLite `$2` is a name, numbered by where it first occurs.
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), replace_all(statement, "$", "?").c_str(), -1, &made,
                           nullptr));
  return prepared_.try_emplace(statement, made, sqlite3_finalize).first->second.get();
}

std::int64_t Sqlite::each(const std::string& statement, const Values& values,
                          const std::function<void(Row&)>& visit) {
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(prepared(statement),
                                                                      sqlite3_reset);
  const int wanted = sqlite3_bind_parameter_count(running.get());
  for (int place = 1; place <= wanted; ++place)
    check(std::visit(Binder{running.get(), place}, values.at(place - 1).held));
  int status = 0;
  while ((status = sqlite3_step(running.get())) == SQLITE_ROW) {
    SqliteRow row(running.get());
    visit(row);
  }
  check(status);
  return sqlite3_changes(connection_.get());
}

void Sqlite::script(const std::string& statements) {
  const std::string own = replace_all(
      replace_all(statements, "{id}", "INTEGER PRIMARY KEY AUTOINCREMENT"), "{blob}", "BLOB");
  check(sqlite3_exec(connection_.get(), own.c_str(), nullptr, nullptr, nullptr));
}

Strings Sqlite::tables() {
  return all<std::string>(
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' "
      "ORDER BY rowid");
}

Id Sqlite::last_id(const std::string& table) {
  return number("SELECT seq FROM sqlite_sequence WHERE name = $1", {table});
}

void Sqlite::set_last_id(const std::string& table, Id id) {
  run("DELETE FROM sqlite_sequence WHERE name = $1", {table});
  run("INSERT INTO sqlite_sequence VALUES ($1, $2)", {table, id});
}

std::int64_t Sqlite::total_changes() {
  return sqlite3_total_changes(connection_.get());
}

void Sqlite::begin_writing(Durability durability, Locking /*locking*/) {
  script(durability == Durability::full ? "PRAGMA synchronous = FULL"
                                        : "PRAGMA synchronous = NORMAL");
  run("BEGIN IMMEDIATE");
}

void Sqlite::roll_back() {
  if (sqlite3_get_autocommit(connection_.get()) == 0)
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace grader::server
