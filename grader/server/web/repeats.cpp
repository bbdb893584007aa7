#include "server/web/repeats.hpp"

#include "base/hash.hpp"
#include "server/course/credentials.hpp"
#include "server/web/api.hpp"

namespace grader::server {

void prepare_receipt(Call& call) {
  const Request& request = call.request;
  const std::string header = request.header("idempotency-key");
  const std::string& key = header.empty() ? call.form["once"] : header;
  if (key.empty() || is_one_of(request.method, {"GET", "HEAD"})) return;
  Hasher hasher;
  hasher.add({key, request.method, request.path, request.query});
  // On the way in, the first copy has no user and the second may have one.
  if (call.needs_user) hasher.add(std::to_string(call.user->id));
  // A browser parts a form's fields by another boundary each time.
  if (call.form.fields().empty()) hasher.add(request.body);
  for (const auto& [name, value, filename] : call.form.fields()) {
    if (name != "csrf") hasher.add(name).add(value).add(filename);
  }
  call.receipt_secret = hasher.digest();
}

std::optional<Response> earlier_reply(Call& call, bool is_trusted) {
  if (call.receipt_secret.empty() || call.has_receipt) return std::nullopt;
  const auto find = [&](Sql& sql) { return find_receipt(sql, call.receipt_digest()); };
  std::optional<Receipt> receipt = call.read(find);
  // The first copy has made its change, and is about to answer.
  for (const auto end = Clock::now() + Seconds(3);
       receipt && !receipt->reply && Clock::now() < end;) {
    sleep_until(Clock::now() + std::chrono::milliseconds(20), {});
    receipt = call.read(find);
  }
  if (!receipt) return std::nullopt;
  const std::optional<std::string> kept =
      unsealed(receipt->reply.value_or(""), call.receipt_secret);
  if (!kept) throw done_already();
  const std::size_t end = kept->find('\n');
  const Json head = Json::parse(kept->substr(0, end));
  const Strings cookies = head["cookies"];
  const auto began_session = [&](const std::string& cookie) {
    return !call.session.empty() && contains(cookie, "=" + call.session + ";");
  };
  if (!is_trusted && std::ranges::none_of(cookies, began_session)) return std::nullopt;
  call.cookies = cookies;
  Response response{head["status"], head["type"], kept->substr(end + 1)};
  head["headers"].get_to(response.headers);
  return response;
}

void keep_reply(Call& call, const Response& response) {
  // An upload makes its changes elsewhere, and a preview makes none.
  if (call.receipt_secret.empty() || !(call.has_receipt || response.status == 303)) return;
  const Json head{{"status", response.status},
                  {"type", response.type},
                  {"headers", response.headers},
                  {"cookies", call.cookies}};
  const std::string reply = sealed(head.dump() + "\n" + response.body, call.receipt_secret);
  try {
    call.write([&](Sql& sql) { set_reply(sql, call.receipt_digest(), reply); },
               Durability::relaxed);
  } catch (const StoreError& error) {
    call.site.course.log.warn(error.message());  // the change itself has been made
  }
}

}  // namespace grader::server
