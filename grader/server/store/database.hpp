#pragma once

#include <atomic>
#include <mutex>

#include "server/store/sqlite.hpp"

namespace grader::server {

enum class Durability {
  full,     ///< on the disk before the call returns
  relaxed,  ///< it survives a killed process, but perhaps not a power cut
};

/// All that a server knows. Safe to share between threads, and to open in several processes.
class Database {
 public:
  /// Creates the file if there is none, and brings its schema up to date. Throws InputError if it
  /// is not a grader's, or is a later release's.
  explicit Database(fs::path file);

  /// `query` sees one moment's state, and waits for no writer.
  template <typename Query>
  auto read(Query query) {
    return with_result(query, [&](const Action& action) { reading(action); });
  }

  /// All of `change` takes place or, if it throws, none. Changes never overlap.
  template <typename Change>
  auto write(Change change, Durability durability = Durability::full) {
    return with_result(change, [&](const Action& action) { writing(action, durability); });
  }

  /// Whether the last change found the disk full.
  bool is_full() const { return is_full_; }

 private:
  using Action = std::function<void(Sql&)>;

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

  void reading(const Action& action);
  void writing(const Action& action, Durability durability);

  fs::path file_;
  std::mutex writing_;
  std::optional<Sqlite> writer_;
  std::mutex lending_;
  std::vector<std::unique_ptr<Sqlite>> readers_;
  std::atomic<bool> is_full_ = false;
};

}  // namespace grader::server
