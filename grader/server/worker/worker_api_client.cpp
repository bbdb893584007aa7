#include "server/worker/worker_api_client.hpp"

#include <curl/curl.h>

#include "server/versions/snapshot.hpp"
#include "server/worker/wire.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr Seconds brief_patience(3);
constexpr Seconds usual_patience(15);

std::size_t keep_reply(char* bytes, std::size_t /*one*/, std::size_t count, void* place) {
  constexpr std::size_t longest_reply = 256 << 20;
  auto& reply = *static_cast<std::string*>(place);
  return reply.append(bytes, count).size() <= longest_reply ? count : 0;
}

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
  curl_global_init(CURL_GLOBAL_DEFAULT);
}

WorkerApiClient::Handle WorkerApiClient::borrow() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
  Handle handle = std::move(idle_.back());
  idle_.pop_back();
  return handle;
}

std::string WorkerApiClient::ask_one(const std::string& url, const std::string& path,
                                     const std::string& body, Seconds patience) {
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header :
       Strings{"Authorization: Bearer " + token_, "Content-Type: application/json",
               "Accept-Language: " + to_string(locale_)})
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  Handle handle = borrow();
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(handle.get(), option, value);
  };
  std::string reply;
  std::array<char, CURL_ERROR_SIZE> fault{};
  set(CURLOPT_URL, (url + "/worker/v1" + path).c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_PROXY, "");  // whatever the environment says, the token goes only to the server
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(brief_patience.count()));
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(patience.count()));
  set(CURLOPT_WRITEFUNCTION, keep_reply);
  set(CURLOPT_WRITEDATA, &reply);
  set(CURLOPT_ERRORBUFFER, fault.data());
  if (const std::string file = environment("SSL_CERT_FILE"); !file.empty())
    set(CURLOPT_CAINFO, file.c_str());
  if (!body.empty()) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    set(CURLOPT_POSTFIELDS, body.data());
  }
  const CURLcode code = curl_easy_perform(handle.get());
  long status = 0;
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &status);
  curl_easy_reset(handle.get());
  std::unique_lock lock(mutex_);
  idle_.push_back(std::move(handle));
  lock.unlock();
  if (code != CURLE_OK) {
    const StoreError error =
        unanswered(url, fault[0] != 0 ? fault.data() : curl_easy_strerror(code));
    if (code != CURLE_PEER_FAILED_VERIFICATION || has_met_) throw StoreError(error);
    throw WorkerRejected(error.message() + tr(". SSL_CERT_FILE can name your own authority"));
  }
  if (status != 200) refuse_reply(url, status, reply);
  has_met_ = true;
  return reply;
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
