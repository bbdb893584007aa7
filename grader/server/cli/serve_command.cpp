#include <sys/resource.h>

#include <csignal>

#include "cli/installation.hpp"
#include "judging/judge/schedule.hpp"
#include "reports/json_parts.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/worker_setup.hpp"
#include "server/course/credentials.hpp"
#include "server/store/settings.hpp"
#include "server/web/site.hpp"

namespace grader::server {
namespace {

std::string public_url(std::string url) {
  if (url.ends_with('/')) url.pop_back();
  const std::string host = url.substr(std::min(url.find("://"), url.size() - 3) + 3);
  const bool is_web = url.starts_with("https://") || url.starts_with("http://");
  if (is_web && !host.empty() && host.find_first_of("/?# ") == std::string::npos) return url;
  throw InputError(tr("--url takes an address with no path, such as https://judge.example.edu"));
}

/// As many as are wanted, or as the limit on open files leaves once the workers have theirs.
std::size_t room_for_connections(int wanted, const Log& log) {
  constexpr rlim_t kept_back = 4096;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur =
      std::min<rlim_t>(files.rlim_max, std::max<rlim_t>(files.rlim_cur, wanted + 2 * kept_back));
  setrlimit(RLIMIT_NOFILE, &files);
  const rlim_t room = files.rlim_cur - std::min(kept_back, files.rlim_cur / 2);
  if (std::cmp_less(room, wanted)) {
    log.warn(tr("`ulimit -n` leaves room for only {} connections", room));
  }
  return std::min<rlim_t>(room, wanted);
}

/// The data remembers its set, so that a start from another folder cannot
/// put other problems in the place of a course's own.
fs::path set_to_serve(const Invocation& invocation, Database& database) {
  const fs::path earlier = database.read([](Sql& sql) { return setting(sql, "set"); });
  const fs::path near = invocation.catalog().sets().front();
  if (earlier == near) return near;
  if (!earlier.empty() && invocation.shared.settings.set.empty()) {
    if (is_folder(earlier / "problems")) return earlier;
    invocation.log.warn(
        tr("the set {} has gone, so its problems stay as they are; --set names another",
           earlier.string()));
    return earlier;
  }
  database.write([&](Sql& sql) { set_setting(sql, "set", near); });
  return near;
}

/// A new one at each start, for as long as there is no instructor. Another replica's stays good.
std::string setup_token(Sql& sql, bool is_replica) {
  if (!is_replica || has_role(sql, Role::instructor))
    remove_tokens(sql, std::nullopt, TokenKind::setup);
  if (has_role(sql, Role::instructor)) return "";
  const std::string token = new_token();
  add_token(sql, token, TokenKind::setup, std::nullopt, std::nullopt);
  return token;
}

void announce(const ServeFlags& flags, const Invocation& invocation, Site& site, int seats,
              const std::string& sandbox) {
  const std::string& address = flags.listen;
  const bool is_anywhere = is_one_of(address, {"", "0.0.0.0", "::"});
  const std::string host =
      is_anywhere ? "127.0.0.1" : (contains(address, ":") ? "[" + address + "]" : address);
  const std::string url = site.options.url.empty()
                              ? fmt::format("http://{}:{}", host, site.listener.port())
                              : site.options.url;
  const std::string token = site.course.database.write(
      [&](Sql& sql) { return setup_token(sql, site.worker_api != nullptr); });
  const std::string setup = token.empty() ? "" : url + "/setup/" + token;
  if (!site.listener.is_on_loopback() && !site.options.is_secure()) {
    invocation.log.warn(tr(
        "passwords will cross the network unencrypted; docs/operations.md shows how to add TLS"));
  }
  if (invocation.wants_json()) {
    print(document({{"url", url},
                    {"port", site.listener.port()},
                    {"setup", or_null(setup)},
                    {"sandbox", sandbox}}));
    return;
  }
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  page.line(tr("Serving at {}", url), Tone::strong)
      .line(tr("  problems: {}, from {}\n  workers: {}, in the sandbox {}\n  data: {}",
               site.course.content()->problems().size(), site.course.problem_set.folder.string(),
               seats, sandbox, site.course.data.path().string()),
            Tone::faint);
  if (const std::string name = site.course.database.name(); name != site.course.data.database())
    page.line(tr("  database: {}", name), Tone::faint);
  if (site.course.content()->problems().empty() && !flags.open) {
    page.line(tr("  Each problem is verified first. Open it to students under Manage > Problems."),
              Tone::faint);
  }
  if (site.worker_api != nullptr && seats == 0) {
    page.line(tr("  Submissions wait for a `grader worker`."), Tone::faint);
  }
  if (!setup.empty()) {
    page.line(tr("Make the instructor's account with this link, which works once:"))
        .line("  " + setup);
  }
  print(page.text());
}

/// Gathers the class's changes into an event a second, and has the marks ready before anyone asks.
void keep_up(Course& course, const std::stop_token& stop) {
  std::int64_t prepared = -1;
  while (!stop.stop_requested()) {
    try {
      course.database.keep_hold();
      const auto content = course.content();
      if (std::exchange(prepared, content->revision()) != content->revision()) {
        std::vector<const CourseAssignment*> all = content->timetable();
        all.insert(all.begin(), &content->everything());
        for (; !all.empty() && !stop.stop_requested(); all.pop_back())
          course.marks.table_of(*all.back(), *content);
      }
    } catch (const Error& error) {
      course.log.warn(error.message());
    }
    course.events.flush();
    sleep_until(Clock::now() + Seconds(1), stop);
  }
}

void serve(const ServeFlags& flags, const Invocation& invocation) {
  const int port = whole_flag("--port", flags.port, 8080, {.least = 0, .most = 65535});
  const std::optional<BrokerAddress> broker = broker_address_of(flags.broker);
  const int seats = whole_flag("--workers", flags.workers, broker ? 0 : default_jobs(),
                               {.least = 0, .most = 256});
  const std::string url = flags.url.empty() ? "" : public_url(flags.url);
  require_sandbox("serve", invocation.shared.sandbox);
  const DataFolder named = data_folder_of(flags.storage.data);
  const DatabaseAddress address = database_address_of(flags.storage);
  named.create();
  const bool is_replica = broker && !address.url.empty();
  const auto [data, lock] = is_replica ? named.occupy_any() : std::pair(named, named.occupy());
  Database database(address, is_replica ? DatabaseUse::replica : DatabaseUse::sole_server);
  check_data_location(database, address, invocation.log);
  if (!address.url.empty()) data.note_database(database.name());
  const fs::path set = set_to_serve(invocation, database);
  const Config config = invocation.config(set);
  for (const std::string& proxy : config.server.proxies) is_within("", proxy);
  const SandboxVisibleFolder outside(data);
  setenv("TMPDIR", outside.path().c_str(), 1);
  Listener listener(flags.listen.empty() ? "127.0.0.1" : flags.listen, port,
                    {room_for_connections(config.server.connections, invocation.log),
                     config.server.patience, config.server.upload + mebibytes(256)});
  JudgingContext context(invocation, config, {named.path(), set});
  const std::string sandbox = to_string(context.workshop.protection().mode);

  Course course(data, database,
                {set, bundled_set_path(), [&](const auto& of) { return invocation.config(of); }},
                invocation.log,
                {std::bind_front(&Listener::publish, &listener),
                 std::bind_front(&Listener::close_streams, &listener)});
  WorkerSetup workers(invocation, course, context, broker, seats);
  Publisher publisher(course, workers.pool(), context.cache, context.sandbox);
  ExecutionService executions(course, workers.pool(), context.workshop, invocation.stop);
  Site site(course, workers.pool(), workers.api(), publisher, executions, listener,
            {config.server, config.source_limit, url, config.encoding});
  publisher.start(flags.open, invocation.stop);
  workers.start();
  announce(flags, invocation, site, seats, sandbox);
  const std::jthread upkeep([&](const std::stop_token& stop) { keep_up(course, stop); });
  listener.serve(site, invocation.stop);
}

}  // namespace

ExitStatus run_serve(const ServeFlags& flags, const Invocation& invocation) {
  if (flags.routes) {
    print(route_listing(invocation.wants_json()));
    return ExitStatus::done;
  }
  std::signal(SIGPIPE, SIG_IGN);  // whatever reads the log may go away
  serve(flags, invocation);
  end_well();
}

}  // namespace grader::server
