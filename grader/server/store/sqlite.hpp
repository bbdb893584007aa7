#pragma once

#include <unordered_map>

#include "server/store/sql.hpp"
#include "support/base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace grader::server {

/// This is the only use of SQLite.
class Sqlite : public SqlConnection {
 public:
  enum class Mode { read_write, read_only };

  /// The file must exist.
  explicit Sqlite(fs::path file, Mode mode = Mode::read_write);

  std::int64_t each(const std::string& statement, const Values& values,
                    const std::function<void(Row&)>& visit) override;
  void script(const std::string& statements) override;
  std::string name() const override { return file_; }

  /// In the order in which they were made.
  Strings tables() override;
  bool has_row_locks() const override { return false; }
  Id last_id(const std::string& table) override;
  void set_last_id(const std::string& table, Id id) override;
  std::int64_t total_changes() override;

 private:
  void begin_reading() override { run("BEGIN"); }
  void begin_writing(Durability durability, Locking locking) override;
  void roll_back() override;
  void check(int status) const;
  sqlite3_stmt* prepared(const std::string& statement);

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> prepared_;
};

}  // namespace grader::server
