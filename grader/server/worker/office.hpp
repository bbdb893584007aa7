#pragma once

// All that a worker asks of a server. Each request may be sent twice, and to any replica.

#include "server/store/workers.hpp"
#include "server/worker/brief.hpp"

namespace grader::server {

struct CheckIn {
  Machine machine;
  std::string settings;  ///< a digest of those in its own configuration that change judging
};

struct Orientation {
  std::string installation;
  std::int64_t deadline_ms = 0;  ///< for renewing a delivery
  Strings queues;                ///< that it has the toolchains for
};

/// Names one attempt. The worker makes up the code.
struct Ticket {
  Id job = 0;
  std::string code;
};

struct Bid {
  Ticket ticket;
  std::string queue;  ///< that delivered it
  std::string worker;
  std::string toolchains;
  bool is_alone = false;  ///< the worker has no other job, and will take none meanwhile
};

struct Pulse {
  Ticket ticket;
  std::string toolchains;
  Strings verdicts;  ///< empty if there is nothing new
};

struct Report {
  Ticket ticket;
  Findings findings;
};

enum class Ruling {
  go_on,
  settled,     ///< there is nothing more to do for that message
  alone,       ///< it may have killed a worker, so it must not share one with other jobs
  make_way,    ///< give it back, for more urgent work or for another worker
  superseded,  ///< the message is another worker's now
};
template <>
struct Names<Ruling> {
  static Strings all() { return {"go_on", "settled", "alone", "make_way", "superseded"}; }
};

struct Answer {
  Ruling ruling = Ruling::settled;
  std::optional<Brief> brief{};  ///< at a start
};

/// The server will have nothing to do with this worker.
class Dismissed : public InputError {
 public:
  using InputError::InputError;
};

/// Safe to share between threads. Its members throw Dismissed; StoreError, which will pass unless
/// its cause is `other`; and any other Error for a request that will never do.
class Office {
 public:
  virtual ~Office() = default;

  virtual Orientation check_in(const CheckIn& request) = 0;
  virtual Answer start(const Bid& bid) = 0;
  virtual Answer pulse(const Pulse& pulse) = 0;
  virtual Answer finish(const Report& report) = 0;

  /// Ends an attempt through no fault of the job.
  virtual Answer release(const Ticket& ticket) = 0;
};

}  // namespace grader::server
