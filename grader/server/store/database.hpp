#pragma once

#include <atomic>
#include <mutex>
#include <stop_token>

#include "base/files.hpp"
#include "server/store/sql.hpp"

namespace grader::server {

/// PostgreSQL at `url` or, without one, SQLite in `file`.
struct DatabaseAddress {
  fs::path file;
  std::string url{};
};

enum class Use {
  visit,  ///< by a command, beside any server
  serve,  ///< it keeps other servers out. For a file, the data folder's lock does that
  share,  ///< likewise, but for those that share it too
};

/// Work that only one replica does at a time.
enum class Chore { taking_in, verifying };

/// All that a server knows. Safe to share between threads, and to open in several processes.
class Database {
 public:
  /// Creates the file if there is none, and brings the schema up to date. Throws InputError if it
  /// is not a grader's, is a later release's, or is in use.
  explicit Database(DatabaseAddress address, Use use = Use::visit);

  /// For messages. It holds no secret.
  std::string name() const { return writer_->name(); }

  /// `query` sees one moment's state, and waits for no writer.
  template <typename Query>
  auto read(Query query) {
    return with_result(
        query, [&](const Action& action) { borrowing([&](Link& link) { link.read(action); }); });
  }

  /// All of `change` takes place or, if it throws, none. Only those made `aside` overlap others.
  template <typename Change>
  auto write(Change change, Durability durability = Durability::full) {
    return with_result(change, [&](const Action& action) { writing(action, durability); });
  }

  /// A server calls it often, since a restart of PostgreSQL forgets who is using it.
  void keep_hold() {
    if (!address_.url.empty()) writing([](Sql& /*sql*/) {}, Durability::relaxed);
  }

  /// Keeps other processes from that chore for as long as the result lives, unless PostgreSQL
  /// restarts. It waits for its turn, and throws Cancelled.
  std::unique_ptr<Link> reserve(Chore chore, const std::stop_token& stop);

  /// Whether the last change found the disk full.
  bool is_full() const { return is_full_; }

 private:
  using Action = Link::Action;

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

  void borrowing(const std::function<void(Link&)>& use);
  void writing(const Action& action, Durability durability);

  DatabaseAddress address_;
  Use use_;
  std::mutex writing_;
  std::unique_ptr<Link> writer_;
  std::mutex lending_;
  std::vector<std::unique_ptr<Link>> readers_;
  std::atomic<bool> is_full_ = false;
};

}  // namespace grader::server
