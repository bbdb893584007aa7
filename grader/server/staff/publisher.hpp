#pragma once

#include <thread>

#include "server/staff/workforce.hpp"

namespace grader::server {

/// Takes in new versions of problems, and serves each once it has passed `verify`. What is waiting
/// for that survives a restart. Safe to share between threads.
class Publisher {
 public:
  Publisher(Course& course, const Workforce& crew, const Cache& cache, Sandbox& sandbox)
      : course_(course), crew_(crew), cache_(cache), sandbox_(sandbox) {}

  /// Takes in the set in the background. Students see its new problems only with `opens`. But a
  /// first start on the bundled problems serves them before this returns, and verifies them when
  /// it is idle.
  void start(bool opens, const std::stop_token& stop);

  /// Takes in those of the set's problems that have changed, or were refused. `opens` is whether
  /// students see a new one. Returns how many it found, readable or not.
  std::size_t reload(bool opens);

  /// Likewise for an archive of one problem in any format, or of a whole set. One that would
  /// replace another is only offered. Throws InputError.
  std::size_t upload(const fs::path& archive, const Encoding& encoding, bool opens);

 private:
  /// Keeps other threads and replicas from taking anything in, or sweeping.
  struct Intake {
    std::unique_lock<std::mutex> here;
    std::unique_ptr<Link> elsewhere;
  };
  Intake begin_intake();

  /// Returns whether it is new.
  bool take_in(const FoundProblem& found, const std::optional<fs::path>& set, Publication entry,
               bool retries);
  std::size_t take_in_set(const fs::path& set, const Publication& pattern, bool retries,
                          const std::optional<Encoding>& of_upload = {});
  bool refuse_unreadable(Publication entry, const Message& fault, bool retries);
  void serve_unchecked(Publication entry, const std::stop_token& stop);
  void work(std::optional<Publication> reloading, const std::stop_token& stop);
  void check_next(const std::stop_token& stop);
  void check(Publication entry, const std::stop_token& stop);
  void check_while_idle(const Publication& entry, const std::stop_token& stop);

  Course& course_;
  const Workforce& crew_;
  const Cache& cache_;
  Sandbox& sandbox_;
  std::stop_token stop_;
  std::mutex taking_in_;
  std::jthread thread_;
};

}  // namespace grader::server
