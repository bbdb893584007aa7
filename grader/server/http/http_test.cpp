#include <gmock/gmock.h>
#include <netinet/in.h>
#include <rapidcheck.h>

#include <thread>

#include "server/http/form.hpp"
#include "server/http/listener.hpp"
#include "server/http/throttle.hpp"
#include "support/base/files.hpp"

namespace grader::server {
namespace {

Form multipart(const std::string& body) {
  Request request;
  request.headers["content-type"] = R"(multipart/form-data; charset=utf-8; boundary="xx")";
  request.body = body;
  return Form::of_body(request);
}

constexpr const char* two_parts =
    "--xx\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n-xx\r\n"
    "--xx\r\ncontent-disposition: form-data; filename=\"C:\\d\\; name=x.c\"; name=b\r\n"
    "Content-Type: text/plain\r\n\r\n\xff\r\n--xx--\r\n";

TEST(Form, ReadsQueriesAndParts) {
  const Form query = Form::of_query("a=1+%2B%zz%4&b&a=%ED%95%9C");
  EXPECT_THAT(query.all("a"), testing::ElementsAre("1 +%zz%4", "한"));
  EXPECT_TRUE(query.has("b"));
  const Form form = multipart(two_parts);
  EXPECT_EQ(form["a"], "1\r\n-xx");
  EXPECT_EQ(form.file("b")->filename, "; name=x.c");
  EXPECT_EQ(form.file("b")->value, "\xff");
  EXPECT_EQ(form["b"], "");  // bytes are never taken for text
  EXPECT_THROW(Form::of_query("a=%ff"), HttpError);
  EXPECT_THROW(Form::of_query(std::string(20'000, '&')), HttpError);
}

TEST(Form, ABodyThatIsCutShortIsRefused) {
  const std::string whole = two_parts;
  for (std::size_t size = 0; size < whole.size() - 2; ++size)
    EXPECT_THROW(multipart(whole.substr(0, size)), HttpError) << size;
}

TEST(Percent, DecodingUndoesEncoding) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    RC_ASSERT(percent_decoded(percent_encoded(text)) == text);
    RC_ASSERT(percent_encoded(text).find_first_of("/?#&\"<\r\n") == std::string::npos);
  }));
}

TEST(Throttle, AllowsABurstAndThenASteadyRate) {
  Throttle throttle(3, std::chrono::seconds(60));
  const Clock::time_point start;
  for (int i = 0; i < 3; ++i) EXPECT_EQ(throttle.take("a", start), std::chrono::seconds(0));
  EXPECT_EQ(throttle.take("a", start + std::chrono::seconds(5)), std::chrono::seconds(15));
  EXPECT_EQ(throttle.take("b", start), std::chrono::seconds(0));
  EXPECT_EQ(throttle.take("a", start + std::chrono::seconds(20)), std::chrono::seconds(0));
  throttle.give_back("a");
  EXPECT_EQ(throttle.take("a", start + std::chrono::seconds(20)), std::chrono::seconds(0));
  EXPECT_EQ(throttle.take("a", start + std::chrono::seconds(20)), std::chrono::seconds(20));
}

TEST(Address, OneNetworkIsOneClient) {
  EXPECT_EQ(client_network("2001:db8::1"), client_network("2001:db8::ffff:2"));
  EXPECT_NE(client_network("2001:db8::1"), client_network("2001:db8:0:1::1"));
  EXPECT_EQ(client_network("::ffff:192.0.2.1"), "192.0.2.1");
  EXPECT_TRUE(is_loopback("::ffff:127.0.0.1"));
}

struct OnlyStreams : Application {
  RequestPool workload_of(const Request& /*request*/) const override { return RequestPool::quick; }
  std::optional<Response> admit(const Request& /*head*/, Bytes& /*limit*/) override { return {}; }
  Response answer(Request& /*request*/) override { return {.topics = {"all"}}; }
  Response refuse(const Request& /*request*/, const HttpError& /*refusal*/) override {
    return {400};
  }
};

TEST(Listener, AHeartbeatThatMeetsAnEventLeavesTheStreamOpen) {
  OnlyStreams application;
  Listener listener("127.0.0.1", 0,
                    {10, std::chrono::seconds(600), mebibytes(1), std::chrono::milliseconds(1)});
  const sockaddr_in address{AF_INET, htons(listener.port()), {htonl(INADDR_LOOPBACK)}, {}};
  const std::jthread serving(
      [&](const std::stop_token& stop) { listener.serve(application, stop); });
  const Fd client(socket(AF_INET, SOCK_STREAM, 0));
  ASSERT_EQ(connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  const auto hears = [&](char wanted) {
    char letter = 0;
    while (letter != wanted && read(client.get(), &letter, 1) == 1) continue;
    return letter == wanted;
  };
  const std::string_view request = "GET / HTTP/1.1\r\n\r\n";
  ASSERT_EQ(write(client.get(), request.data(), request.size()), std::ssize(request));
  ASSERT_TRUE(hears('\n'));
  for (int sent = 0; sent < 20'000; ++sent) {
    listener.publish("all", "e", "!");
    ASSERT_TRUE(hears('!')) << sent;
  }
}

TEST(Networks, HoldJustTheirOwnAddresses) {
  EXPECT_TRUE(is_within("::ffff:172.31.0.9", "172.16.0.0/12"));
  EXPECT_FALSE(is_within("172.32.0.9", "172.16.0.0/12"));
  EXPECT_TRUE(is_within("10.0.0.5", "10.0.0.5"));
  EXPECT_FALSE(is_within("10.0.0.4", "10.0.0.5"));
  EXPECT_TRUE(is_within("fd00::1", "fc00::/7"));
  EXPECT_FALSE(is_within("10.0.0.4", "::/0"));
  for (const char* network : {"proxy", "10.0.0.0/33", "10.0.0.0/"})
    EXPECT_THROW(is_within("10.0.0.1", network), InputError);
}

}  // namespace
}  // namespace grader::server
