#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "server/store/sql.hpp"
#include "support/base/files.hpp"

namespace grader::server {

/// PostgreSQL at `url` or, without one, SQLite in `file`.
struct DatabaseAddress {
  fs::path file;
  std::string url{};
};

enum class DatabaseUse {
  command,      ///< by a command, beside any server
  sole_server,  ///< it keeps other servers out. For a file, the data folder's lock does that
  replica,      ///< likewise, but for other replicas
};

/// Work that only one replica does at a time.
enum class ExclusiveTask { importing, verifying };

/// All that a server knows. Safe to share between threads, and to open in several processes.
class Database {
 public:
  /// Creates the file if there is none, and brings the schema up to date. Throws InputError if it
  /// is not a grader's, is a later release's, or is in use.
  explicit Database(DatabaseAddress address, DatabaseUse use = DatabaseUse::command);

  /// For messages. It holds no secret.
  std::string name() const { return writer_->name(); }

  /// `query` sees one moment's state, and waits for no writer.
  template <typename Query>
  auto read(Query query) {
    return with_result(query, [&](const Action& action) {
      borrowing([&](SqlConnection& link) { link.read(action); });
    });
  }

  /// Quicker, for a query whose statements need not see the same moment. It may be called twice.
  template <typename Query>
  auto look_up(Query query) {
    return with_result(query, [&](const Action& action) {
      borrowing([&](SqlConnection& link) { link.look_up(action); });
    });
  }

  /// All of `change` takes place or, if it throws, none.
  template <typename Change>
  auto write(Change change, Durability durability = Durability::full,
             Locking locking = Locking::everything) {
    return with_result(change, [&](const Action& action) { writing(action, durability, locking); });
  }

  /// A server calls it often, since a restart of PostgreSQL forgets who is using it.
  void keep_hold() {
    const std::lock_guard lock(writing_);
    if (!address_.url.empty()) writer_->look_up([](Sql& sql) { sql.run("SELECT 1"); });
  }

  /// Keeps other processes from that task for as long as the result lives, unless PostgreSQL
  /// restarts. It waits for its turn, and throws Cancelled.
  std::unique_ptr<SqlConnection> reserve(ExclusiveTask task, const std::stop_token& stop);

  /// Whether the last change found the disk full.
  bool is_full() const { return is_full_; }

 private:
  using Action = SqlConnection::Action;

  template <typename Task, typename Run>
  static auto with_result(Task& task, Run run) {
    using Returned = decltype(task(std::declval<Sql&>()));
    if constexpr (std::is_void_v<Returned>) {
      run(task);
    } else {
      std::optional<Returned> returned;
      run([&](Sql& sql) { returned.emplace(task(sql)); });
      return std::move(*returned);
    }
  }

  void borrowing(const std::function<void(SqlConnection&)>& use);
  void writing(const Action& action, Durability durability, Locking locking);

  DatabaseAddress address_;
  DatabaseUse use_;
  std::mutex writing_;
  std::unique_ptr<SqlConnection> writer_;
  std::mutex lending_;
  std::condition_variable returned_;
  int lent_ = 0;
  std::vector<std::unique_ptr<SqlConnection>> readers_;
  std::atomic<bool> is_full_ = false;
};

}  // namespace grader::server
