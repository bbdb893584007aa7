#include "cli/server_client.hpp"

#include "support/base/deadline.hpp"
#include "support/base/display.hpp"
#include "support/base/names.hpp"
#include "support/base/process.hpp"

namespace grader {
namespace {

/// For curl's file of settings, which keeps the token out of the list of processes.
std::string curl_setting(const char* name, const std::string& value) {
  return fmt::format("{} = \"{}\"\n", name,
                     replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""));
}

std::string find_curl() {
  for (const std::string& folder : split_at(environment("PATH") + ":/usr/bin", ':')) {
    if (folder.starts_with('/') && access((folder + "/curl").c_str(), X_OK) == 0)
      return folder + "/curl";
  }
  throw JudgeError(tr("`grader submit` needs curl: sudo apt install curl"));
}

}  // namespace

struct ServerClient::Reply {
  int status = 0;
  Json body;

  Json checked(const std::string& url) const {
    if (status / 100 == 2 && body.is_object() && body.contains("schema")) return body;
    const auto words = body.find("error");
    const Message why =
        words != body.end() && words->is_string()
            ? verbatim(shorten(words->get<std::string>(), 1000))
            : tr("{} answered with status {}, and not as a grader does; check --server", url,
                 status);
    if (status >= 502 && status <= 504) throw Unreachable(why);
    if (status >= 500) throw JudgeError(why);
    throw InputError(why);
  }
};

ServerClient::ServerClient(const std::string& url, const Invocation& invocation)
    : invocation_(invocation),
      url_(trim(url.empty() ? environment("GRADER_SERVER") : url)),
      token_(trim(environment("GRADER_TOKEN"))) {
  while (url_.ends_with('/')) url_.pop_back();
  if (!(url_.starts_with("http://") || url_.starts_with("https://")) ||
      printable_line(url_) != url_) {
    throw InputError(
        tr("give the server's address with its http:// or https://, in --server or GRADER_SERVER"));
  }
  if (token_.empty() || printable_line(token_) != token_) {
    throw InputError(tr("set GRADER_TOKEN to your token; make one at {}/account", url_));
  }
  curl_ = find_curl();
}

ServerClient::Reply ServerClient::exchange(const std::string& path, const Json* body) const {
  const Blob output = Blob::writable();
  const Blob sent =
      Blob::of(body == nullptr ? "" : body->dump(-1, ' ', false, Json::error_handler_t::replace));
  std::string settings =
      "silent\ngloboff\nconnect-timeout = 15\nmax-time = 120\nmax-filesize = 67108864\n"
      "write-out = \"\\n%{http_code} %{errormsg}\"\n" +
      curl_setting("url", url_ + "/api/v1" + path) +
      curl_setting("header", "Authorization: Bearer " + token_) +
      curl_setting("header", invocation_.locale == Locale::ko ? "Accept-Language: ko"
                                                              : "Accept-Language: en");
  if (body != nullptr) {
    settings += curl_setting("header", "Content-Type: application/json") +
                curl_setting("data-binary", fmt::format("@/proc/{}/fd/{}", getpid(), sent.fd()));
  }
  {
    const Fd input = Blob::of(settings).reopen();
    ChildProcess curl({curl_, "--disable", "--config", "-"}, input.get(), output.fd());
    const std::stop_callback cancel(invocation_.stop, [&] { curl.kill(); });
    curl.wait();
  }
  if (invocation_.stop.stop_requested()) throw Cancelled();
  const std::string text = output.text();
  const std::string last = text.substr(text.rfind('\n') + 1);
  if (last.size() != 4 || !is_digits(last.substr(0, 3))) {
    throw Unreachable(
        tr("cannot reach {}: {}", url_, last.substr(std::min<std::size_t>(last.size(), 4))));
  }
  return {std::stoi(last), Json::parse(text.substr(0, text.size() - last.size()), nullptr, false)};
}

Json ServerClient::get(const std::string& path) const {
  return exchange(path, nullptr).checked(url_);
}

Json ServerClient::get_patiently(const std::string& path) const {
  const Clock::time_point end = Clock::now() + std::chrono::seconds(60);
  for (;;) {
    try {
      return get(path);
    } catch (const Unreachable&) {
      if (Clock::now() >= end) throw;
      invocation_.log.warn(tr("the server does not answer; waiting for it"));
    }
    sleep_until(Clock::now() + std::chrono::seconds(1), invocation_.stop);
  }
}

Json ServerClient::post(const std::string& path, const Json& body) const {
  return exchange(path, &body).checked(url_);
}

}  // namespace grader
