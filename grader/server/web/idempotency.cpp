#include "server/web/idempotency.hpp"

#include "server/course/credentials.hpp"
#include "server/web/api.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader::server {
namespace {

/// A receipt has its record on one line, and then the reply's body.
struct ReplyHead {
  int status = 0;
  std::string type;
  std::vector<std::pair<std::string, std::string>> headers;
  Strings cookies;
};

void map_fields(Of<ReplyHead> auto& v, auto map) {
  map(v, Field{"status", v.status}, Field{"type", v.type}, Field{"headers", v.headers},
      Field{"cookies", v.cookies});
}

}  // namespace

void prepare_receipt(RequestContext& context) {
  const Request& request = context.request;
  const std::string header = request.header("idempotency-key");
  const std::string& key = header.empty() ? context.form["once"] : header;
  if (key.empty() || is_one_of(request.method, {"GET", "HEAD"})) return;
  Hasher hasher;
  hasher.add({key, request.method, request.path, request.query});
  // On the way in, the first copy has no user and the second may have one.
  if (context.needs_user) hasher.add(std::to_string(context.user->id));
  // A browser parts a form's fields by another boundary each time.
  if (context.form.fields().empty()) hasher.add(request.body);
  for (const auto& [name, value, filename] : context.form.fields()) {
    if (name != "csrf") hasher.add(name).add(value).add(filename);
  }
  context.receipt_secret = hasher.digest();
}

std::optional<Response> earlier_reply(RequestContext& context, bool is_trusted) {
  if (context.receipt_secret.empty() || context.has_receipt) return std::nullopt;
  const auto find = [&](Sql& sql) { return find_receipt(sql, context.receipt_digest()); };
  std::optional<StoredReply> receipt = context.site.course.database.look_up(find);
  // The first copy has made its change, and is about to answer.
  for (const auto end = Clock::now() + Seconds(3);
       receipt && !receipt->reply && Clock::now() < end;) {
    sleep_until(Clock::now() + std::chrono::milliseconds(20), {});
    receipt = context.read(find);
  }
  if (!receipt) return std::nullopt;
  const std::optional<std::string> kept =
      unsealed(receipt->reply.value_or(""), context.receipt_secret);
  if (!kept) throw done_already();
  const std::size_t end = kept->find('\n');
  const auto head = from_record<ReplyHead>(kept->substr(0, end));
  const auto began_session = [&](const std::string& cookie) {
    return !context.session.empty() && contains(cookie, "=" + context.session + ";");
  };
  if (!is_trusted && std::ranges::none_of(head.cookies, began_session)) return std::nullopt;
  context.cookies = head.cookies;
  return Response{head.status, head.type, kept->substr(end + 1), head.headers};
}

void keep_reply(RequestContext& context, const Response& response) {
  // An upload makes its changes elsewhere, and a preview makes none.
  if (context.receipt_secret.empty() || !(context.has_receipt || response.status == 303)) return;
  const ReplyHead head{response.status, response.type, response.headers, context.cookies};
  const std::string reply = sealed(to_record(head) + "\n" + response.body, context.receipt_secret);
  try {
    context.write([&](Sql& sql) { set_reply(sql, context.receipt_digest(), reply); },
                  Durability::relaxed, Locking::rows);
  } catch (const StoreError& error) {
    context.site.course.log.warn(error.message());  // the change itself has been made
  }
}

}  // namespace grader::server
