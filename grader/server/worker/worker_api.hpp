#pragma once

// All that a worker asks of a server. Each request may be sent twice, and to any replica.

#include "server/store/workers.hpp"
#include "server/worker/job_spec.hpp"

namespace grader::server {

/// A worker sends it when it starts, and then every few seconds.
struct CheckInRequest {
  WorkerInfo machine;
  std::string settings;  ///< a digest of those in its own configuration that change judging
};

/// What a worker needs in order to take jobs from the broker.
struct CheckInReply {
  std::string installation;
  std::int64_t deadline_ms = 0;  ///< for renewing a delivery
  Strings queues;                ///< that it has the toolchains for
};

/// Names one attempt. The worker makes up the code.
struct AttemptTicket {
  Id job = 0;
  std::string code;
};

/// Asks to begin the job that the broker delivered.
struct StartRequest {
  AttemptTicket ticket;
  std::string queue;  ///< that delivered it
  std::string worker;
  std::string toolchains;
  bool is_alone = false;  ///< the worker has no other job, and will take none meanwhile
};

/// Says that an attempt is still going on.
struct Heartbeat {
  AttemptTicket ticket;
  std::string toolchains;
  Strings verdicts;  ///< empty if there is nothing new
};

struct FinishRequest {
  AttemptTicket ticket;
  JobOutcome outcome;
};

/// What the server tells a worker to do about a job.
enum class Instruction {
  go_on,
  settled,     ///< there is nothing more to do for that message
  alone,       ///< it may have killed a worker, so it must not share one with other jobs
  make_way,    ///< give it back, for more urgent work or for another worker
  superseded,  ///< the message is another worker's now
};

inline NameTable<Instruction> name_table(Instruction) {
  using enum Instruction;
  return {{go_on, "go_on"},
          {settled, "settled"},
          {alone, "alone"},
          {make_way, "make_way"},
          {superseded, "superseded"}};
}

struct JobReply {
  Instruction instruction = Instruction::settled;
  std::optional<JobSpec> spec{};  ///< at a start
};

/// The server will have nothing to do with this worker.
class WorkerRejected : public InputError {
 public:
  using InputError::InputError;
};

/// Safe to share between threads. Its members throw WorkerRejected; StoreError, which will pass
/// unless its cause is `other`; and any other Error for a request that will never do.
class WorkerApi {
 public:
  virtual ~WorkerApi() = default;

  virtual CheckInReply check_in(const CheckInRequest& request) = 0;
  virtual JobReply start(const StartRequest& request) = 0;
  virtual JobReply heartbeat(const Heartbeat& heartbeat) = 0;
  virtual JobReply finish(const FinishRequest& request) = 0;

  /// Ends an attempt through no fault of the job.
  virtual JobReply release(const AttemptTicket& ticket) = 0;
};

}  // namespace grader::server
