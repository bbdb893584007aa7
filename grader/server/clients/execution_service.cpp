#include "server/clients/execution_service.hpp"

#include "judging/judge/schedule.hpp"
#include "server/clients/judge0.hpp"
#include "server/course/sent_files.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr Seconds expiry_period(10);

std::string random_uuid() {
  const std::string digits = random_name() + random_name();
  return fmt::format("{}-{}-4{}-a{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                     digits.substr(13, 3), digits.substr(17, 3), digits.substr(20));
}

/// From a line such as `gcc (Debian 12.2.0-14) 12.2.0` or `go version go1.19.8 linux/amd64`.
std::string number_of_version(std::string_view line) {
  for (std::size_t at = 0; (at = line.find_first_of("0123456789", at)) != std::string_view::npos;) {
    const std::string_view number = line.substr(at, line.find_first_not_of("0123456789.", at) - at);
    at += number.size();
    if (contains(number, ".") || at == line.size()) return std::string(number);
  }
  return "unknown";
}

}  // namespace

ExecutionService::ExecutionService(Course& course, WorkerPool& workers, Workshop& workshop,
                                   std::stop_token stop)
    : course_(course),
      workers_(workers),
      workshop_(workshop),
      stop_(std::move(stop)),
      throttle_(limits().per_minute, Seconds(60)),
      upkeep_([this](const std::stop_token& own) { keep_up(own); }) {}

Duration ExecutionService::longest_wall() const {
  return apply(workshop_.config().wall, limits().most.time);
}

bool ExecutionService::offers(const std::string& language) const {
  return language.empty() || course_.has_toolchain_for(workshop_.config().language(language));
}

const std::string& ExecutionService::version_of(const std::string& language) {
  return versions_.get(language, [&]() -> std::string {
    const Config& config = workshop_.config();
    const Language& own = config.language(language);
    try {
      return number_of_version(toolchain_version(workshop_.toolchain(own, stop_),
                                                 config.toolchains.at(own.toolchain), stop_));
    } catch (const JudgeError&) {
      return "unknown";
    }
  });
}

bool ExecutionService::may_call_back(const std::string& url) const {
  const std::optional<Origin> origin = Origin::of(url);
  return origin && std::ranges::any_of(limits().callback_hosts, [&](const std::string& listed) {
           return is_one_of(lower_case(listed), {origin->host, origin->host + ":" + origin->port});
         });
}

Strings ExecutionService::start(Id client, const std::vector<ExecutionOrder>& orders) {
  std::vector<NewExecution> all;
  Strings tokens;
  for (const auto& [execution, attributes, callback] : orders) {
    const std::string& language = execution.language;
    Toolchains needs;
    if (!language.empty())
      needs.insert(plain_toolchain(workshop_.config().language(language).toolchain));
    all.push_back({tokens.emplace_back(random_uuid()), needs_text(needs), to_record(execution),
                   attributes, callback});
  }
  const auto add = [&](Sql& sql) {
    const Backlog backlog = backlog_of(sql, client);
    if (backlog.count + std::ssize(all) > limits().queued || backlog.bytes > limits().storage.count)
      throw OverQuota(503, verbatim("queue is full"), Seconds(2));
    for (std::size_t taken = 0; taken < all.size(); ++taken) {
      const Seconds wait = throttle_.take(std::to_string(client));
      if (wait == Seconds(0)) continue;
      while (taken-- > 0) throttle_.give_back(std::to_string(client));
      throw OverQuota(429, tr("that is too many in a minute; try again in {}", period_text(wait)),
                      wait);
    }
    for (const NewExecution& one : all) add_execution(sql, client, one);
  };
  course_.database.write(add, Durability::relaxed, Locking::rows);
  workers_.wake();
  return tokens;
}

std::optional<ExecutionRecord> ExecutionService::await(Id client, const std::string& token,
                                                       Seconds patience) {
  const Clock::time_point start = Clock::now();
  Clock::time_point last_running = start;
  for (std::uint64_t seen = 0;; course_.events.await_execution(seen, stop_)) {
    std::optional<ExecutionRecord> record =
        course_.database.look_up([&](Sql& sql) { return find_execution(sql, client, token); });
    if (!record || record->finished || stop_.stop_requested()) return record;
    if (record->is_running) last_running = Clock::now();
    // A job whose worker has died counts as running until another takes it.
    if (Clock::now() - last_running > patience ||
        Clock::now() - start > patience + 3 * (longest_wall() + Seconds(120)))
      return record;
  }
}

void ExecutionService::call_back(const ExecutionRecord& record, const std::stop_token& stop) {
  const int tries = record.callback_tries + 1;
  const std::optional<Moment> next =
      tries < judge0::callback_tries
          ? std::optional(now() + (judge0::callback_patience + Seconds(1)) * tries)
          : std::nullopt;
  const auto write = [&](const auto& change) {
    return course_.database.write(change, Durability::relaxed, Locking::rows);
  };
  if (!write([&](Sql& sql) { return begin_callback(sql, record, next); })) return;
  try {
    const HttpCall call{"PUT",
                        record.callback,
                        {"Content-Type: application/json"},
                        json_text(judge0::submission_json(record, judge0::fields_in(""), true)),
                        judge0::callback_patience};
    // The operator may have taken its host off the list since.
    if (may_call_back(record.callback) && http_.send(call, stop).status >= 500) return;
    write([&](Sql& sql) { end_callbacks(sql, record.id); });
  } catch (const NoReply& error) {
    course_.log.trace(error.what());
  }
}

void ExecutionService::expire() {
  const Moment oldest = now() - limits().keep;
  const auto [expired, has_clients] = course_.database.read([&](Sql& sql) {
    return std::pair(expired_executions(sql, oldest, limits().storage),
                     has_role(sql, Role::client));
  });
  if (!has_clients && expired.empty()) return;
  course_.database.write(
      [&, &ids = expired](Sql& sql) {
        for (const Id id : ids) remove_execution(sql, id);
        expire_client_files(sql, oldest);
      },
      Durability::relaxed, Locking::rows);
}

void ExecutionService::keep_up(const std::stop_token& stop) {
  constexpr int at_once = 8;
  Clock::time_point expired;
  for (std::uint64_t seen = 0; !stop.stop_requested();) {
    try {
      if (Clock::now() - expired > expiry_period) {
        expired = Clock::now();
        expire();
      }
      const auto owed =
          course_.database.look_up([](Sql& sql) { return owed_callbacks(sql, at_once); });
      run_in_order(owed.size(), at_once, stop, [&](std::size_t i, const std::stop_token& own) {
        call_back(owed[i], own);
        return true;
      });
      if (!owed.empty()) continue;
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& error) {
      course_.log.warn(message_of(error));
    }
    course_.events.await_execution(seen, stop);
  }
}

void check_client_files(const Files& files) {
  constexpr std::size_t most_files = 1000;
  if (files.size() > most_files) throw InputError(tr("send 1 to {} files", most_files));
  Bytes total;
  for (const auto& [name, bytes] : files) {
    total.count += std::ssize(bytes);
    check_source_size(total, most_client_bytes);
    const auto beneath = files.lower_bound(name + "/");
    const bool is_folder = name.ends_with('/') && bytes.empty();
    if (checked_name(name.substr(0, name.size() - (is_folder ? 1 : 0)), false).starts_with('-') ||
        name.starts_with(working_prefix) ||
        (beneath != files.end() && beneath->first.starts_with(name + "/")))
      throw InputError(tr("'{}' will not do as a file's name", printable_line(shorten(name, 60))));
  }
}

Strings client_words(const std::string& line) {
  constexpr Bytes longest = kibibytes(16);
  if (std::ssize(line) > longest.count || contains(line, {"\0", 1}))
    throw InputError(tr("the arguments must be text of at most {}", to_string(longest)));
  return split_arguments(line);
}

}  // namespace grader::server
