#include "server/queue/broker.hpp"

#include <nats/nats.h>

#include "support/base/deadline.hpp"

namespace grader::server {
namespace {

constexpr std::int64_t broker_patience_ms = 3000;

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Trying again will not help until someone changes a setting.
class TurnedAway : public BrokerError {
 public:
  using BrokerError::BrokerError;
};

/// libnats is never given a secret in a URL, so its words hold none.
void require_ok(natsStatus status, const std::string& url) {
  if (status == NATS_OK) return;
  natsStatus last = NATS_OK;
  const char* details = nats_GetLastError(&last);
  std::string words = last == status && details != nullptr ? details : natsStatus_GetText(status);
  if (const std::size_t place = words.find("): "); words.starts_with('(') && place != words.npos)
    words.erase(0, place + 3);
  if (words.empty()) words = natsStatus_GetText(status);
  const Message message = tr("the broker {}: {}", url, words);
  // A handshake that names no certificate may only have been cut short.
  const bool is_cut =
      contains(words, "handshake") && !contains_any(words, {"depth=", "certificate"});
  if (status == NATS_CONNECTION_AUTH_FAILED || (status == NATS_SSL_ERROR && !is_cut) ||
      status == NATS_SECURE_CONNECTION_WANTED)
    throw TurnedAway(message);
  throw BrokerError(message);
}

/// libnats puts credentials into JSON as they are.
std::string json_escaped(const std::string& text) {
  return replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
}

Owned<natsOptions> options_for(const BrokerAddress& address, const BrokerAddress::Host& host) {
  const auto check = [&](natsStatus status) { require_ok(status, host.url); };
  natsOptions* options = nullptr;
  check(natsOptions_Create(&options));
  Owned<natsOptions> owner(options, natsOptions_Destroy);
  check(natsOptions_SetURL(options, host.url.c_str()));
  check(natsOptions_SetName(options, "grader"));
  // Its own reconnecting would hold messages back, and gives up after a refused password.
  check(natsOptions_SetAllowReconnect(options, false));
  check(natsOptions_SetTimeout(options, broker_patience_ms));
  check(natsOptions_SetWriteDeadline(options, broker_patience_ms));
  check(natsOptions_SetPingInterval(options, broker_patience_ms));
  check(natsOptions_SetSendAsap(options, true));
  check(natsOptions_SetNoEcho(options, true));
  if (address.is_secure) {
    check(natsOptions_SetSecure(options, true));
    check(natsOptions_SetExpectedHostname(options, host.name.c_str()));  // or any name would pass
  }
  if (!address.ca.empty())
    check(natsOptions_LoadCATrustedCertificates(options, address.ca.c_str()));
  if (!address.cert.empty())
    check(natsOptions_LoadCertificatesChain(options, address.cert.c_str(), address.key.c_str()));
  if (!address.creds.empty())
    check(natsOptions_SetUserCredentialsFromFiles(options, address.creds.c_str(), nullptr));
  const std::string user = json_escaped(address.user);
  if (!address.password.empty()) {
    check(natsOptions_SetUserInfo(options, user.c_str(), json_escaped(address.password).c_str()));
  } else if (!user.empty()) {
    check(natsOptions_SetToken(options, user.c_str()));
  }
  return owner;
}

std::string text_or_empty(const char* text) {
  return text == nullptr ? "" : text;
}

}  // namespace

struct Broker::Connection {
  std::string url;
  Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
  Owned<natsSubscription> subscription{nullptr, natsSubscription_Destroy};
  Owned<jsCtx> jetstream{nullptr, jsCtx_Destroy};
};

Broker::Broker(BrokerAddress address, Subscription subscription, const Log& log)
    : address_(std::move(address)), subscription_(std::move(subscription)), log_(log) {
  connection_ = connect_to_any(true);
  thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
}

Broker::~Broker() = default;

std::shared_ptr<Broker::Connection> Broker::connect(const BrokerAddress::Host& host) const {
  auto made = std::make_shared<Connection>();
  made->url = host.url;
  natsConnection* connection = nullptr;
  require_ok(natsConnection_Connect(&connection, options_for(address_, host).get()), host.url);
  made->connection.reset(connection);
  natsSubscription* subscription = nullptr;
  require_ok(natsConnection_SubscribeSync(&subscription, connection, subscription_.subject.c_str()),
             host.url);
  made->subscription.reset(subscription);
  require_ok(natsConnection_FlushTimeout(connection, broker_patience_ms), host.url);
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = broker_patience_ms;
  jsCtx* jetstream = nullptr;
  require_ok(natsConnection_JetStream(&jetstream, connection, &options), host.url);
  made->jetstream.reset(jetstream);
  return made;
}

std::shared_ptr<Broker::Connection> Broker::connect_to_any(bool is_first) {
  Message fault;
  std::size_t refusals = 0;
  for (const BrokerAddress::Host& host : address_.hosts) {
    try {
      auto made = connect(host);
      if (!is_first) log_.tell(tr("connected to the broker {}", host.url));
      last_fault_.clear();
      return made;
    } catch (const TurnedAway& error) {
      ++refusals;
      fault = error.message();
    } catch (const BrokerError& error) {
      fault = error.message();
    }
  }
  if (is_first && refusals == address_.hosts.size()) throw InputError(fault);
  if (std::exchange(last_fault_, fault.en) != fault.en) log_.tell(tr("{}; waiting for it", fault));
  return nullptr;
}

void Broker::listen(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds pause(250);
  for (std::shared_ptr<Connection> own = connection(); !stop.stop_requested();) {
    while (own && !stop.stop_requested() && !natsConnection_IsClosed(own->connection.get())) {
      if (const char* unused = nullptr;
          natsConnection_GetLastError(own->connection.get(), &unused) == NATS_NOT_PERMITTED) {
        log_.warn(tr("the broker {} denies this user a subject; compare integrations/nats.conf",
                     own->url));
      }
      natsMsg* next = nullptr;
      if (natsSubscription_NextMsg(&next, own->subscription.get(), pause.count()) != NATS_OK)
        continue;
      const Owned<natsMsg> message(next, natsMsg_Destroy);
      if (natsMsg_IsNoResponders(next)) continue;
      subscription_.receive({natsMsg_GetSubject(next), text_or_empty(natsMsg_GetReply(next)),
                             text_or_empty(natsMsg_GetData(next))});
    }
    sleep_until(Clock::now() + pause, stop);
    if (stop.stop_requested()) return;
    own = connect_to_any(false);
    std::unique_lock lock(mutex_);
    connection_ = own;
    lock.unlock();
    if (own) subscription_.on_reconnect();
  }
}

std::shared_ptr<Broker::Connection> Broker::connection() const {
  const std::lock_guard lock(mutex_);
  return connection_ && !natsConnection_IsClosed(connection_->connection.get()) ? connection_
                                                                                : nullptr;
}

std::shared_ptr<Broker::Connection> Broker::required_connection() const {
  if (auto own = connection()) return own;
  throw BrokerError(tr("the broker is out of reach"));
}

bool Broker::is_up() const {
  return connection() != nullptr;
}

void Broker::send(const BrokerMessage& message) const {
  const auto own = connection();
  if (!own) return;
  natsConnection* connection = own->connection.get();
  const char* subject = message.subject.c_str();
  if (message.reply_to.empty()) {
    natsConnection_PublishString(connection, subject, message.body.c_str());
  } else {
    natsConnection_PublishRequestString(connection, subject, message.reply_to.c_str(),
                                        message.body.c_str());
  }
}

void Broker::make_stream(const std::string& name, const std::string& subjects,
                         Duration most_age) const {
  const auto own = required_connection();
  const char* list = subjects.c_str();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = name.c_str();
  config.Subjects = &list;
  config.SubjectsLen = 1;
  config.Retention = js_WorkQueuePolicy;
  config.Storage = js_FileStorage;
  config.MaxAge = std::chrono::nanoseconds(most_age).count();
  jsErrCode code = JSBadRequestErr;
  const natsStatus status = js_AddStream(nullptr, own->jetstream.get(), &config, nullptr, &code);
  if (status == NATS_NO_RESPONDERS) {
    throw BrokerError(tr("the broker {} has no JetStream; start it with -js", own->url));
  }
  if (code != JSStreamNameExistErr) require_ok(status, own->url);
}

void Broker::make_consumer(const std::string& stream, const std::string& name,
                           const std::string& subjects, Duration deadline) const {
  constexpr int most_workers = 100'000;
  const auto own = required_connection();
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.Durable = name.c_str();
  config.FilterSubject = subjects.c_str();
  config.AckPolicy = js_AckExplicit;
  config.AckWait = std::chrono::nanoseconds(deadline).count();
  config.MaxAckPending = most_workers;
  config.MaxWaiting = most_workers;
  require_ok(
      js_AddConsumer(nullptr, own->jetstream.get(), stream.c_str(), &config, nullptr, nullptr),
      own->url);
}

void Broker::store_once(const std::string& subject) const {
  const auto own = required_connection();
  jsPubOptions options;
  jsPubOptions_Init(&options);
  options.ExpectNoMessage = true;
  jsErrCode code = JSBadRequestErr;
  const natsStatus status =
      js_Publish(nullptr, own->jetstream.get(), subject.c_str(), nullptr, 0, &options, &code);
  if (code != JSStreamWrongLastSequenceErr) require_ok(status, own->url);
}

}  // namespace grader::server
