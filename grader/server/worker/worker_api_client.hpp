#pragma once

#include <atomic>

#include "server/http/client.hpp"
#include "server/versions/version_cache.hpp"
#include "server/worker/worker_api.hpp"

namespace grader::server {

/// Sends a worker's requests to a server over HTTP. This is the only use of libcurl.
class WorkerApiClient : public WorkerApi {
 public:
  /// `urls` are those of replicas, separated by commas; a request goes to each in turn until one
  /// answers. Throws InputError.
  WorkerApiClient(const std::string& urls, std::string token, Locale locale);

  CheckInReply check_in(const CheckInRequest& request) override;
  JobReply start(const StartRequest& request) override;
  JobReply heartbeat(const Heartbeat& heartbeat) override;
  JobReply finish(const FinishRequest& request) override;
  JobReply release(const AttemptTicket& ticket) override;

  /// A version is checked against its digest.
  VersionSource versions();

 private:
  /// A GET if `body` is empty. A server that is silent for `patience` counts as out of reach.
  std::string ask(const std::string& path, const std::string& body, Seconds patience);
  std::string ask_one(const std::string& url, const std::string& path, const std::string& body,
                      Seconds patience);

  Strings urls_;
  std::string token_;
  Locale locale_;
  std::atomic<std::size_t> favourite_;
  std::atomic<bool> has_met_ = false;
  HttpClient http_;
};

}  // namespace grader::server
