#include "server/web/login_guard.hpp"

#include "server/http/message.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::minutes guard_period(10);

}  // namespace

LoginGuard::LoginGuard(int failures)
    : pairs_(failures, guard_period),
      accounts_(10 * failures, guard_period),
      addresses_(10 * failures, guard_period),
      last_chances_(1, guard_period) {}

bool LoginGuard::attempt(const std::string& account, const std::string& address,
                         const std::function<bool(bool)>& is_right) {
  const std::string name = Hasher().add(account).digest();  // of bounded length
  const std::string pair = name + address;
  std::vector<std::pair<Throttle*, std::string>> taken;
  const auto give_back = [&] {
    for (const auto& [throttle, key] : taken) throttle->give_back(key);
  };
  const auto take = [&](Throttle& throttle, const std::string& key) {
    const Seconds wait = throttle.take(key);
    if (wait == Seconds(0)) taken.emplace_back(&throttle, key);
    return wait;
  };
  Seconds wait = take(pairs_, pair);
  if (wait == Seconds(0)) wait = take(accounts_, name);
  const bool is_suspect = wait == Seconds(0) && take(addresses_, address) > Seconds(0);
  if (is_suspect) wait = take(last_chances_, pair);
  if (wait > Seconds(0)) {
    give_back();
    throw HttpError(429, tr("too many failed attempts; try again in {}", period_text(wait)), wait);
  }
  if (!is_right(is_suspect)) return false;
  give_back();
  return true;
}

}  // namespace grader::server
