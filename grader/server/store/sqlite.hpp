#pragma once

#include <unordered_map>

#include "base/files.hpp"
#include "server/store/sql.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace grader::server {

/// One connection, for one thread at a time. This is the only use of SQLite.
class Sqlite : public Sql {
 public:
  /// The file must exist.
  explicit Sqlite(fs::path file, bool read_only = false);

  std::int64_t each(const std::string& statement, const Values& values,
                    const std::function<void(Row&)>& visit) override;
  void script(const std::string& statements) override;

  /// Undoes any transaction that is open.
  void roll_back();

 private:
  void check(int status) const;
  sqlite3_stmt* prepared(const std::string& statement);

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> prepared_;
};

}  // namespace grader::server
