#pragma once

#include <atomic>

#include "server/worker/library.hpp"
#include "server/worker/office.hpp"

namespace grader::server {

/// A server's office, over HTTP. This is the only use of libcurl.
class RemoteOffice : public Office {
 public:
  /// `urls` are those of replicas, separated by commas; a request goes to each in turn until one
  /// answers. Throws InputError.
  RemoteOffice(const std::string& urls, std::string token, Locale locale);

  Orientation check_in(const CheckIn& request) override;
  Answer start(const Bid& bid) override;
  Answer pulse(const Pulse& pulse) override;
  Answer finish(const Report& report) override;
  Answer release(const Ticket& ticket) override;

  /// A version is checked against its digest.
  VersionSource versions();

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;

  /// A GET if `body` is empty. A server that is silent for `patience` counts as out of reach.
  std::string ask(const std::string& path, const std::string& body, Seconds patience);
  std::string ask_one(const std::string& url, const std::string& path, const std::string& body,
                      Seconds patience);
  Handle borrow();

  Strings urls_;
  std::string token_;
  Locale locale_;
  std::atomic<std::size_t> favourite_;
  std::atomic<bool> has_met_ = false;
  std::mutex mutex_;
  std::vector<Handle> idle_;  ///< each keeps its connections open
};

}  // namespace grader::server
