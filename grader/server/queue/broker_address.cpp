#include "server/queue/broker_address.hpp"

#include "server/http/message.hpp"
#include "support/base/display.hpp"
#include "support/base/files.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

InputError unusable_broker() {
  return InputError(
      tr("--broker takes a URL such as nats://USER:PASSWORD@HOST:4222 or tls://…?ca=FILE; in a "
         "password, write @ as %40, / as %2F, ? as %3F and % as %25"));
}

/// Removes from `text` the first `mark` and what follows it, and returns the latter.
std::string_view cut_at(std::string_view& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = text.substr(at + 1);
  text = text.substr(0, at);
  return rest;
}

BrokerAddress::Host host_in(std::string_view text, bool is_secure) {
  const bool is_v6 = text.starts_with('[');
  std::string_view name = text.substr(is_v6 ? 1 : 0);
  std::string_view port = cut_at(name, is_v6 ? ']' : ':');
  if (is_v6 && port.starts_with(':')) port.remove_prefix(1);
  const auto is_usual = [&](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_' || (is_v6 && c == ':');
  };
  if (port.empty()) port = "4222";
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_usual) || !is_digits(port) ||
      port.size() > 5 || std::stoi(std::string(port)) > 65535)
    throw unusable_broker();
  return {std::string(name),
          fmt::format("{}://{}:{}", is_secure ? "tls" : "nats",
                      is_v6 ? fmt::format("[{}]", name) : std::string(name), port)};
}

void take_files(std::string_view query, BrokerAddress& address) {
  const std::map<std::string_view, std::string*> places{{"ca", &address.ca},
                                                        {"cert", &address.cert},
                                                        {"key", &address.key},
                                                        {"creds", &address.creds}};
  for (const std::string& pair : split_at(query, '&')) {
    std::string_view name = pair;
    const std::string_view file = cut_at(name, '=');
    if (!places.contains(name)) throw unusable_broker();
    open_file(*places.at(name) = percent_decoded(file));
  }
  if (address.key.empty()) address.key = address.cert;
  address.is_secure |= !address.ca.empty() || !address.cert.empty();
}

}  // namespace

BrokerAddress BrokerAddress::parse(std::string_view url) {
  BrokerAddress address;
  address.is_secure = url.starts_with("tls://");
  if (!address.is_secure && !url.starts_with("nats://")) throw unusable_broker();
  url.remove_prefix(url.find("//") + 2);
  if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
    std::string_view user = url.substr(0, at);
    if (user.find_first_of("@/?") != std::string_view::npos) throw unusable_broker();
    address.password = percent_decoded(cut_at(user, ':'));
    address.user = percent_decoded(user);
    if (printable_line(address.user + address.password) != address.user + address.password)
      throw unusable_broker();
    url.remove_prefix(at + 1);
  }
  take_files(cut_at(url, '?'), address);
  if (url.ends_with('/')) url.remove_suffix(1);
  for (const std::string& host : split_at(url, ','))
    address.hosts.push_back(host_in(host, address.is_secure));
  if (address.hosts.empty()) throw unusable_broker();
  return address;
}

}  // namespace grader::server
