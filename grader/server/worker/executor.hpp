#pragma once

#include <list>

#include "judge/own_run.hpp"
#include "judge/result.hpp"
#include "server/worker/library.hpp"
#include "server/worker/order.hpp"

namespace grader::server {

struct Judged {
  Result result;
  Reveal feedback = Reveal::verdict;    ///< the most that it reveals
  std::optional<std::string> output{};  ///< which an explanation needs; empty if none is due
};

/// Carries out orders, each on the calling thread. Safe to share between threads. Its members throw
/// Cancelled, and always do once `stop` is requested, since whatever is stopping the server may
/// have disturbed the run too. They throw StoreError if a version is out of reach for now.
class Executor {
 public:
  using Progress = std::function<void(const std::vector<TestResult>&)>;

  Executor(Library& library, const Cache& cache, Sandbox& sandbox, const Log& log)
      : library_(library), cache_(cache), sandbox_(sandbox), log_(log) {}

  /// A JE has failed twice, and reveals everything so that the instructor can see why.
  Judged judge(const Order& order, const Progress& progress, const std::stop_token& stop);

  std::optional<Explanation> explain(const Order& order, const Judged& judged,
                                     const std::stop_token& stop);

  RunView run(const Order& order, const std::string& input, const std::stop_token& stop);

 private:
  /// A version under certain terms, with its programs built and its tests loaded.
  struct Session;

  std::shared_ptr<Session> session_for(const Order& order);
  void forget(const std::shared_ptr<Session>& session);
  Result judge_once(const Order& order, const Progress& progress, const std::stop_token& stop);

  Library& library_;
  const Cache& cache_;
  Sandbox& sandbox_;
  const Log& log_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Session>> sessions_;  ///< the last used first
};

}  // namespace grader::server
