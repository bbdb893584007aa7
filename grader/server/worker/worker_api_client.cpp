#include "server/worker/worker_api_client.hpp"

#include "server/versions/snapshot.hpp"
#include "server/worker/wire.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr Seconds brief_patience(3);
constexpr Seconds usual_patience(15);

StoreError unanswered(const std::string& url, const std::string& why) {
  return {tr("the server {}: {}", url, why), StoreError::Cause::out_of_reach};
}

/// A proxy may give any status while its server is away, so only the server's own words count.
[[noreturn]] void refuse_reply(const std::string& url, long status, const std::string& reply) {
  const std::string words = error_on_wire(reply);
  if (status == 413 && words.empty()) {
    throw JudgeError(
        tr("a proxy in front of {} refused a result as too large; lift its limit", url));
  }
  if (words.empty()) throw unanswered(url, fmt::format("HTTP {}", status));
  const Message message = tr("the server {}: {}", url, words);
  if (status == 401 || status == 403 || status == 409) throw WorkerRejected(message);
  if (status == 408 || status > 500) throw unanswered(url, words);
  throw JudgeError(message);
}

}  // namespace

WorkerApiClient::WorkerApiClient(const std::string& urls, std::string token, Locale locale)
    : token_(std::move(token)),
      locale_(locale),
      favourite_(std::stoul(random_name().substr(0, 4), nullptr, 16)) {
  for (const std::string& piece : split_at(urls, ',')) {
    std::string& url = urls_.emplace_back(trim(piece));
    while (url.ends_with('/')) url.pop_back();
  }
  const auto is_usable = [](const std::string& url) {
    return (url.starts_with("http://") || url.starts_with("https://")) &&
           url.find_first_of("@?# ") == std::string::npos && printable_line(url) == url;
  };
  if (urls_.empty() || !std::all_of(urls_.begin(), urls_.end(), is_usable)) {
    throw InputError(
        tr("--server takes an address such as https://judge.example.edu, or several "
           "separated by commas"));
  }
  if (token_.empty() || printable_line(token_) != token_) {
    throw InputError(tr("set GRADER_TOKEN to the token from `grader user add NAME --role worker`"));
  }
}

std::string WorkerApiClient::ask_one(const std::string& url, const std::string& path,
                                     const std::string& body, Seconds patience) {
  HttpReply reply;
  try {
    reply =
        http_.send({.method = body.empty() ? "GET" : "POST",
                    .url = url + "/worker/v1" + path,
                    .headers = {"Authorization: Bearer " + token_, "Content-Type: application/json",
                                "Accept-Language: " + to_string(locale_)},
                    .body = body,
                    .patience = patience,
                    .may_trickle = true,
                    .longest_reply = mebibytes(256)});
  } catch (const NoReply& silence) {
    const StoreError error = unanswered(url, silence.message().en);
    if (!silence.is_untrusted() || has_met_) throw StoreError(error);
    throw WorkerRejected(error.message() + tr(". SSL_CERT_FILE can name your own authority"));
  }
  if (reply.status != 200) refuse_reply(url, reply.status, reply.body);
  has_met_ = true;
  return std::move(reply.body);
}

std::string WorkerApiClient::ask(const std::string& path, const std::string& body,
                                 Seconds patience) {
  const std::size_t first = favourite_;
  for (std::size_t i = 0;; ++i) {
    try {
      return ask_one(urls_[(first + i) % urls_.size()], path, body, patience);
    } catch (const StoreError&) {
      if (i + 1 == urls_.size()) throw;
      favourite_ = first + i + 1;
    }
  }
}

CheckInReply WorkerApiClient::check_in(const CheckInRequest& request) {
  return from_wire<CheckInReply>(ask("/check-in", to_wire(request), brief_patience));
}

JobReply WorkerApiClient::start(const StartRequest& request) {
  return from_wire<JobReply>(ask("/start", to_wire(request), usual_patience));
}

JobReply WorkerApiClient::heartbeat(const Heartbeat& heartbeat) {
  return from_wire<JobReply>(ask("/pulse", to_wire(heartbeat), brief_patience));
}

JobReply WorkerApiClient::finish(const FinishRequest& request) {
  return from_wire<JobReply>(ask("/finish", to_wire(request), usual_patience));
}

JobReply WorkerApiClient::release(const AttemptTicket& ticket) {
  return from_wire<JobReply>(ask("/release", to_wire(ticket), brief_patience));
}

VersionSource WorkerApiClient::versions() {
  const auto describe = [this](const std::string& digest) {
    ProblemVersion version =
        from_wire<ProblemVersion>(ask("/versions/" + digest, "", usual_patience));
    if (digest_of(version.files) == digest) return version;
    throw JudgeError(tr("the list of the files of version {} is damaged", short_version(digest)));
  };
  const auto copy_file = [this](const std::string& digest, const Sink& put) {
    for (std::int64_t part = 0;; ++part) {
      const std::string piece = ask(fmt::format("/files/{}/{}", digest, part), "", usual_patience);
      put(piece);
      if (std::ssize(piece) != chunk_size) return;
    }
  };
  return {describe, copy_file};
}

}  // namespace grader::server
