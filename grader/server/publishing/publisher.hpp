#pragma once

#include <thread>

#include "server/dispatch/worker_pool.hpp"

namespace grader::server {

/// The paths in a message as its reader knows them: from within `folder`, where the server put
/// their upload.
Message without_folder(const Message& message, const fs::path& folder);

/// Imports new versions of problems, and serves each once it has passed `verify`. What is waiting
/// for that survives a restart. Safe to share between threads.
class Publisher {
 public:
  Publisher(Course& course, const WorkerPool& workers, const Cache& cache, Sandbox& sandbox)
      : course_(course), workers_(workers), cache_(cache), sandbox_(sandbox) {}

  /// Imports the set in the background. Students see its new problems only with `opens`. But a
  /// first start on the bundled problems serves them before this returns, and verifies them when
  /// it is idle.
  void start(bool opens, const std::stop_token& stop);

  /// Imports those of the set's problems that have changed, or were refused. `opens` is whether
  /// students see a new one. Returns how many it found, readable or not.
  std::size_t reload(bool opens);

  /// Likewise for an archive of one problem in any format, or of a whole set. One that would
  /// replace another is only offered. Throws InputError.
  std::size_t upload(const fs::path& archive, const Encoding& encoding, bool opens);

 private:
  /// Only an instructor's request tries a refused problem again, or undoes a deletion.
  enum class Trigger { start_up, request };

  /// Keeps other threads and replicas from importing a problem, or sweeping.
  struct ImportLock {
    std::unique_lock<std::mutex> here;
    std::unique_ptr<SqlConnection> elsewhere;
  };
  ImportLock lock_for_import();

  /// Returns whether it is new.
  bool import_problem(const FoundProblem& found, const std::optional<fs::path>& set,
                      Publication publication, Trigger trigger);
  std::size_t import_set(const fs::path& set, const Publication& pattern, Trigger trigger,
                         const std::optional<Encoding>& of_upload = {});
  bool refuse_unreadable(Publication publication, const Message& fault, Trigger trigger);
  void serve_unchecked(Publication publication, const std::stop_token& stop);
  void work(std::optional<Publication> reloading, const std::stop_token& stop);
  void check_next(const std::stop_token& stop);
  void check(Publication publication, const std::stop_token& stop);
  void check_while_idle(const Publication& publication, const std::stop_token& stop);

  Course& course_;
  const WorkerPool& workers_;
  const Cache& cache_;
  Sandbox& sandbox_;
  std::stop_token stop_;
  std::mutex importing_;
  std::jthread thread_;
};

}  // namespace grader::server
