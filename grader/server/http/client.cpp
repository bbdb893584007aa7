#include "server/http/client.hpp"

#include <curl/curl.h>

#include <array>

#include "server/http/listener.hpp"
#include "support/base/display.hpp"
#include "support/base/files.hpp"

namespace grader::server {
namespace {

struct Transfer {
  const HttpCall& call;
  const std::stop_token& stop;
  HttpReply reply{};
};

std::size_t keep_body(char* bytes, std::size_t /*one*/, std::size_t count, void* place) {
  auto& transfer = *static_cast<Transfer*>(place);
  const std::string& body = transfer.reply.body.append(bytes, count);
  return std::ssize(body) <= transfer.call.longest_reply.count ? count : 0;
}

std::size_t keep_links(char* bytes, std::size_t /*one*/, std::size_t count, void* place) {
  const std::string_view line(bytes, count);
  std::string& links = static_cast<Transfer*>(place)->reply.links;
  if (lower_case(line.substr(0, 5)) == "link:") links.append(line.substr(5)).append(",");
  return links.size() <= 1 << 16 ? count : 0;
}

int is_called_off(void* place, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/,
                  curl_off_t /*sent*/) {
  return static_cast<Transfer*>(place)->stop.stop_requested() ? 1 : 0;
}

}  // namespace

HttpClient::HttpClient() {
  curl_global_init(CURL_GLOBAL_DEFAULT);
}

HttpClient::Handle HttpClient::borrow() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
  Handle handle = std::move(idle_.back());
  idle_.pop_back();
  return handle;
}

HttpReply HttpClient::send(const HttpCall& call, const std::stop_token& stop) {
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(curl_slist_append(nullptr, "Expect:"),
                                                             curl_slist_free_all);
  for (const std::string& header : call.headers)
    headers.reset(curl_slist_append(headers.release(), printable_line(header).c_str()));
  Handle handle = borrow();
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(handle.get(), option, value);
  };
  Transfer transfer{call, stop};
  std::array<char, CURL_ERROR_SIZE> fault{};
  const auto patience = static_cast<long>(call.patience.count());
  set(CURLOPT_URL, call.url.c_str());
  set(CURLOPT_CUSTOMREQUEST, call.method.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_USERAGENT, "grader");
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, call.may_trickle ? 3L : patience);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(call.may_trickle ? CURLOPT_LOW_SPEED_TIME : CURLOPT_TIMEOUT, patience);
  set(CURLOPT_WRITEFUNCTION, keep_body);
  set(CURLOPT_HEADERFUNCTION, keep_links);
  set(CURLOPT_XFERINFOFUNCTION, is_called_off);
  set(CURLOPT_NOPROGRESS, 0L);
  for (const CURLoption option : {CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA})
    set(option, &transfer);
  set(CURLOPT_ERRORBUFFER, fault.data());
  if (const std::string file = environment("SSL_CERT_FILE"); !file.empty())
    set(CURLOPT_CAINFO, file.c_str());
  if (!call.body.empty()) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.body.size()));
    set(CURLOPT_POSTFIELDS, call.body.data());
  }
  const CURLcode code = curl_easy_perform(handle.get());
  long status = 0;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(handle.get(), CURLINFO_RETRY_AFTER, &retry_after);
  curl_easy_reset(handle.get());
  std::unique_lock lock(mutex_);
  idle_.push_back(std::move(handle));
  lock.unlock();
  if (code != CURLE_OK) {
    throw NoReply(fault[0] != 0 ? fault.data() : curl_easy_strerror(code),
                  code == CURLE_PEER_FAILED_VERIFICATION);
  }
  transfer.reply.status = static_cast<int>(status);
  transfer.reply.retry_after = std::chrono::seconds(std::max<curl_off_t>(retry_after, 0));
  return std::move(transfer.reply);
}

std::optional<Origin> Origin::of(const std::string& url) {
  // A browser would read a backslash as a slash.
  const auto is_plain = [](char c) { return c > ' ' && c < 127 && c != '\\'; };
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (!std::ranges::all_of(url, is_plain) ||
      !(url.starts_with("http://") || url.starts_with("https://")) ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK)
    return std::nullopt;
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
    const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
    return lower_case(text != nullptr ? text : "");
  };
  const Origin origin{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT)};
  const auto fits_host = [](char c) { return is_name_letter(c) || contains(".-:[]", {&c, 1}); };
  return std::ranges::all_of(origin.host, fits_host) ? std::optional(origin) : std::nullopt;
}

std::string Origin::text() const {
  return scheme + "://" + host + (port == (scheme == "https" ? "443" : "80") ? "" : ":" + port);
}

bool Origin::is_private() const {
  return scheme == "https" || is_one_of(host, {"localhost", "[::1]"}) || is_loopback(host);
}

std::string form_encoded(const Parameters& parameters) {
  Strings pairs;
  for (const auto& [name, value] : parameters) {
    if (!value.empty()) pairs.push_back(name + "=" + percent_encoded(value));
  }
  return join(pairs, "&");
}

std::string with_query(const std::string& url, const Parameters& parameters) {
  return url + (contains(url, "?") ? "&" : "?") + form_encoded(parameters);
}

std::string next_link(std::string_view links) {
  for (const std::string& link : split_at(links, '<')) {
    const std::size_t end = link.find('>');
    if (end == std::string::npos) continue;
    for (const std::string& parameter : split_at(lower_case(link.substr(end)), ';')) {
      const Strings words = split_words(
          replace_all(replace_all(replace_all(parameter, "\"", " "), "=", " "), ",", " "));
      if (is_one_of("next", words) && words.front() == "rel") return link.substr(0, end);
    }
  }
  return "";
}

}  // namespace grader::server
