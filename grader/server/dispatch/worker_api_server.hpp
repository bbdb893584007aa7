#pragma once

#include "server/dispatch/broker_dispatcher.hpp"
#include "server/worker/worker_api.hpp"

namespace grader::server {

/// Answers workers from the database alone, so any replica can answer any of them.
class WorkerApiServer : public WorkerApi {
 public:
  /// `settings` is what a worker's must equal. A job is a judge error after `tries` losses.
  WorkerApiServer(Course& course, BrokerDispatcher& dispatcher, std::string settings, int tries)
      : course_(course), dispatcher_(dispatcher), settings_(std::move(settings)), tries_(tries) {}

  CheckInReply check_in(const CheckInRequest& request) override { return check_in_as(request, {}); }
  CheckInReply check_in_as(const CheckInRequest& request, std::optional<Id> user);
  JobReply start(const StartRequest& request) override;
  JobReply heartbeat(const Heartbeat& heartbeat) override;
  JobReply finish(const FinishRequest& request) override {
    return record_outcome(request, JudgeErrors::try_elsewhere);
  }
  JobReply release(const AttemptTicket& ticket) override;

  bool has_broker() const { return dispatcher_.has_broker(); }

 private:
  /// What becomes of a job's first judge error.
  enum class JudgeErrors { try_elsewhere, record };

  std::optional<Job> find(Id id);
  bool is_loss(const Job& earlier) const;
  Instruction instruction_for(Sql& sql, const StartRequest& request, const std::string& least,
                              bool& is_hopeless);
  bool has_another_worker(const Job& job);

  JobReply record_outcome(const FinishRequest& request, JudgeErrors errors);
  void forgive(const Job& job, const AttemptTicket& ticket);

  Course& course_;
  BrokerDispatcher& dispatcher_;
  const std::string settings_;
  const int tries_;
};

}  // namespace grader::server
