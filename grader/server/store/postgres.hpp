#pragma once

#include <memory>
#include <unordered_map>

#include "server/store/sql.hpp"

struct pg_conn;
struct pg_result;

namespace grader::server {

/// This is the only use of libpq. A connection that has broken is made again when the next
/// transaction begins. The tables are those of the first schema on the search path.
class Postgres : public SqlConnection {
 public:
  /// Throws InputError if the URL or the database will not do, and StoreError if it cannot connect.
  explicit Postgres(std::string url);

  /// Keeps other servers out for as long as this lives or, if it `shares`, those that do not.
  /// Throws InputError if one is running. If one gets in while the connection is broken,
  /// transactions fail until it has gone.
  void occupy(bool shares = false);

  /// Takes the lock with that number, if it is free, until the connection ends.
  bool try_reserving(int task);

  std::int64_t each(const std::string& statement, const Values& values,
                    const std::function<void(Row&)>& visit) override;
  void scan(const std::string& query, const std::function<void(Row&)>& visit) override;
  void script(const std::string& statements) override;
  std::string name() const override { return name_; }
  Strings tables() override;
  bool has_row_locks() const override { return true; }
  void look_up(const Action& query) override;
  Id last_id(const std::string& table) override;
  void set_last_id(const std::string& table, Id id) override;
  std::int64_t total_changes() override { return total_changes_; }

 private:
  using Reply = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void begin_reading() override;
  void begin_writing(Durability durability, Locking locking) override;
  void roll_back() override;

  void connect();
  bool try_occupying();
  void attempt(const std::function<void()>& first_use);
  void begin(const std::string& statements);
  Reply checked(pg_result* result) const;
  StoreError failure(const pg_result* result) const;

  std::string url_;
  std::string name_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::unordered_map<std::string, std::string> prepared_;  ///< names, by statement and types
  std::int64_t schema_ = 0;                                ///< its number, which is in every lock
  std::int64_t total_changes_ = 0;
  std::int64_t statements_ = 0;  ///< since its plans were last discarded
  bool occupies_ = false;
  bool shares_ = false;
};

}  // namespace grader::server
