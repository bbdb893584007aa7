#include <csignal>

#include "cli/installation.hpp"
#include "cli/interruption.hpp"
#include "judging/judge/schedule.hpp"
#include "reports/json_parts.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/judging.hpp"
#include "server/worker/worker_api_client.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::days longest_unused(14);

void sweep_unused(const VersionCache& versions, const DataFolder& data) {
  versions.sweep([&](const std::string& digest) {
    std::error_code unknown;
    return fs::last_write_time(data.versions() / digest, unknown) >
           fs::file_time_type::clock::now() - longest_unused;
  });
}

void announce_worker(const Invocation& invocation, const WorkerInfo& machine) {
  const Strings toolchains = split_words(machine.toolchains);
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  page.line(tr("Working as {}", machine.name()), Tone::strong)
      .line(tr("  jobs at once: {}, in the sandbox {}\n  toolchains: {}", machine.seats,
               machine.sandbox, join(toolchains, ", ")),
            Tone::faint);
  print(invocation.wants_json() ? document({{"name", machine.name()},
                                            {"jobs", machine.seats},
                                            {"sandbox", machine.sandbox},
                                            {"toolchains", toolchains}})
                                : page.text());
}

void work_for_server(const WorkerFlags& flags, const Invocation& invocation) {
  const std::stop_token finish = invocation.interruption.defer_termination();
  take_variable("GRADER_DATABASE");
  const std::string token = take_variable("GRADER_TOKEN");
  const std::optional<BrokerAddress> broker = broker_address_of(flags.broker);
  const std::string urls = flags.server.empty() ? environment("GRADER_SERVER") : flags.server;
  if (!broker || urls.empty()) {
    throw InputError(tr("usage: grader {}", "worker --server URL --broker nats://…"));
  }
  WorkerApiClient api(urls, token, invocation.locale);
  const int seats = invocation.jobs();
  require_sandbox("worker", invocation.shared.sandbox);
  const auto [data, lock] =
      (flags.data.empty() ? DataFolder(cache_path() += "-worker") : data_folder_of(flags.data))
          .occupy_any();
  const SandboxVisibleFolder outside(data);
  setenv("TMPDIR", outside.path().c_str(), 1);
  JudgingContext context(invocation, invocation.config(std::nullopt), {data.path()});
  VersionCache versions(data.versions(), data.temporary(), api.versions(),
                        [&](const fs::path& set) { return invocation.config(set); });
  sweep_unused(versions, data);
  JobExecutor executor(data, versions, context.workshop);
  const WorkerInfo machine = this_machine(invocation, context, seats);
  Worker worker(api, *broker, {machine, own_settings_digest(invocation)},
                callbacks_of(executor, data), invocation.log);
  worker.run(finish, invocation.stop, [&] { announce_worker(invocation, machine); });
}

}  // namespace

ExitStatus run_worker(const WorkerFlags& flags, const Invocation& invocation) {
  std::signal(SIGPIPE, SIG_IGN);
  work_for_server(flags, invocation);
  end_well();
}

}  // namespace grader::server
