#pragma once

#include <thread>

#include "server/dispatch/worker_pool.hpp"
#include "server/http/client.hpp"
#include "server/http/throttle.hpp"
#include "server/store/executions.hpp"

namespace grader::server {

/// All the files of one execution together.
inline constexpr Bytes most_client_bytes = mebibytes(16);

/// A client has used up its quota for now.
class OverQuota : public HttpError {
 public:
  using HttpError::HttpError;
};

/// What a client asks for, in terms that both APIs share.
struct ExecutionOrder {
  Execution execution;
  std::string attributes{};  ///< for its API to say back
  std::string callback{};
};

/// Queues the runs of the execution APIs, waits for them, calls back, and lets them expire. Safe to
/// share between threads.
class ExecutionService {
 public:
  ExecutionService(Course& course, WorkerPool& workers, Workshop& workshop, std::stop_token stop);

  const ClientLimits& limits() const { return workshop_.config().server.clients; }

  /// The most wall time that a run may have.
  Duration longest_wall() const;

  /// Whether this machine or a worker has it. An empty id stands for Bash.
  bool offers(const std::string& language) const;

  /// Such as `12.2.0`, or `unknown` if only the workers have it.
  const std::string& version_of(const std::string& language);

  bool may_call_back(const std::string& url) const;

  /// Returns their tokens. Throws OverQuota, and then queues none.
  Strings start(Id client, const std::vector<ExecutionOrder>& orders);

  /// Returns once it has finished, has been waiting for a worker for `patience`, or the server is
  /// stopping. Empty if it has gone.
  std::optional<ExecutionRecord> await(Id client, const std::string& token, Seconds patience);

 private:
  void keep_up(const std::stop_token& stop);
  void call_back(const ExecutionRecord& record, const std::stop_token& stop);
  void expire();

  Course& course_;
  WorkerPool& workers_;
  Workshop& workshop_;
  std::stop_token stop_;
  Throttle throttle_;
  HttpClient http_;
  OncePerKey<std::string> versions_;
  std::jthread upkeep_;
};

/// Throws InputError unless each is a plain relative path, and all can lie in one folder.
void check_client_files(const Files& files);

/// The words of a command line. Throws InputError.
Strings client_words(const std::string& line);

}  // namespace grader::server
