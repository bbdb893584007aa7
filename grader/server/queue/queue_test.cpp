// What needs a broker is in e2e/server/cluster.test.cjs.

#include <gmock/gmock.h>

#include "server/queue/broker_address.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader::server {
namespace {

using testing::HasSubstr;

TEST(BrokerAddress, HasHostsCredentialsAndFiles) {
  const Scratch scratch;
  const std::string ca = scratch.write("a b.pem", "");
  const auto address =
      BrokerAddress::parse("nats://kim:p%40ss:w%22@one,[::1]:5/?ca=" + replace_all(ca, " ", "%20"));
  EXPECT_EQ(address.user, "kim");
  EXPECT_EQ(address.password, "p@ss:w\"");
  EXPECT_EQ(address.ca, ca);
  ASSERT_EQ(address.hosts.size(), 2);
  EXPECT_EQ(address.hosts[0].url, "tls://one:4222");
  EXPECT_EQ(address.hosts[1].url, "tls://[::1]:5");
  EXPECT_EQ(address.hosts[1].name, "::1");
  EXPECT_FALSE(BrokerAddress::parse("nats://token@one").is_secure);
}

TEST(BrokerAddress, ABadOneIsNeverQuoted) {
  for (const char* url :
       {"secret", "http://a:secret@one", "nats://", "nats://a:secret", "nats://a:secret@",
        "nats://a:b/secret@one", "nats://a:b@secret@one", "nats://a:b?ca=secret@one",
        "nats://one?password=secret", "nats://a:secret%0A@one", "nats://one:99999"}) {
    const std::string said = refusal([&] { BrokerAddress::parse(url); });
    EXPECT_THAT(said, HasSubstr("takes a URL such as")) << url;
    EXPECT_THAT(said, testing::Not(HasSubstr("secret")));
  }
}

}  // namespace
}  // namespace grader::server
