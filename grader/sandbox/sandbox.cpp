#include "sandbox/sandbox.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <thread>

#include "sandbox/pipe.hpp"
#include "sandbox/wiring.hpp"

namespace grader {
namespace {

JudgeError sandbox_failure(const std::string& cause) {
  return JudgeError(tr("the sandbox failed: {}", cause));
}

/// $TMPDIR, unless runs will have a user id that could not get there.
std::string temporary_folder(bool change_user) {
  const fs::path chosen = environment("TMPDIR");
  if (chosen.empty()) return "/tmp";
  if (change_user && geteuid() == 0 && is_folder(chosen) && !is_public(chosen)) return "/tmp";
  return resolve(chosen);
}

/// Without a private root, an unused user id could not reach a toolchain in a folder such as /root.
/// Such runs keep their id, and still lose every capability.
bool may_change_user(const Confinement& confinement, SandboxMode mode) {
  if (mode != SandboxMode::landlock) return mode != SandboxMode::none;
  return std::all_of(confinement.visible.begin(), confinement.visible.end(), [](const auto& path) {
    return is_public(path) || !(is_folder(path) || is_file(path));
  });
}

Strings full_environment(const Strings& additions) {
  Strings settings = additions;
  for (const std::string_view fixed :
       {"PATH=/usr/bin:/bin", "LANG=C.UTF-8", "HOME={work}", "TMPDIR={work}"}) {
    const std::string_view name = fixed.substr(0, fixed.find('=') + 1);
    const auto replaces = [&](const std::string& added) { return added.starts_with(name); };
    if (std::none_of(additions.begin(), additions.end(), replaces)) settings.emplace_back(fixed);
  }
  return settings;
}

Bundle with_working_files(const RunRequest& request) {
  std::map<std::string, Blob> files;
  for (const auto& [name, file] : request.working_files) files.emplace(working_prefix + name, file);
  return files.empty() ? request.bundle : with_files(request.bundle, files);
}

std::string without_program_folder(std::string text, const std::string& workspace) {
  const std::string relative = std::string(program_folder) + "/";
  for (const std::string& prefix :
       {workspace + "/work/" + relative, private_work_folder + ("/" + relative), relative,
        workspace + "/program/"}) {
    text = replace_all(text, prefix, "");
  }
  return text;
}

bool is_starved(const RunResult& result) {
  return result.usage.intervention == Intervention::starved ||
         (result.partner && is_starved(*result.partner));
}

}  // namespace

std::string cgroup_name(int version) {
  return version == 0 ? "none" : "v" + std::to_string(version);
}

Sandbox::Sandbox(SandboxSettings settings) : settings_(std::move(settings)) {}

Sandbox::~Sandbox() {
  for (const auto& helper : idle_) helper->channel.reset();  // lets them all wind up at once
}

void Sandbox::refuse_visible_secrets(const Confinement& confinement) const {
  for (const fs::path& secret : settings_.secrets) {
    for (const std::string& visible : confinement.visible) {
      if (!is_beneath(resolve(secret), resolve(visible))) continue;
      throw JudgeError(tr("{} lies inside {}, which submissions can read; move it elsewhere",
                          secret.string(), visible));
    }
  }
}

void Sandbox::refuse_public_secrets() const {
  for (const fs::path& secret : settings_.secrets) {
    if (!is_public(resolve(secret))) continue;
    throw JudgeError(
        tr("only file modes can keep submissions out of {0} on this kernel; run: chmod o-rwx {0}",
           secret.string()));
  }
}

CgroupHome Sandbox::cgroup_home() {
  if (!settings_.cgroups) return {};
  std::call_once(leased_, [&] { lease_.emplace(); });
  return lease_->home();
}

std::unique_ptr<Sandbox::Helper> Sandbox::start(const Confinement& confinement, SandboxMode mode) {
  if (mode != SandboxMode::none) refuse_visible_secrets(confinement);
  HelperSetup setup;
  setup.cgroups = cgroup_home();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw sandbox_failure("socketpair: " + reason());
  }
  auto helper = std::make_unique<Helper>();
  helper->confinement = confinement;
  helper->channel.emplace(Fd(ends[0]));
  helper->process.emplace(Strings{settings_.helper}, Fd(ends[1]).get(), -1);

  setup.mode = mode;
  setup.highest_landlock_abi = settings_.highest_landlock_abi;
  setup.visible = confinement.visible;
  setup.change_user = may_change_user(confinement, mode);
  setup.temporary_folder = temporary_folder(setup.change_user);
  setup.writable = may_write(mode, confinement.policy);
  setup.executable = confinement.policy == Policy::project;
  setup.filters =
      filters_.get(to_string(mode) + std::to_string(static_cast<int>(confinement.policy)),
                   [&] { return compile_filters(mode, confinement.policy); });
  helper->channel->send(setup);
  helper->ready = helper->channel->receive<HelperReady>().value_or(
      HelperReady{"its helper process ended unexpectedly"});
  if (helper->ready.mode == SandboxMode::uid && !helper->ready.checks_opens)
    refuse_public_secrets();
  return helper;
}

std::unique_ptr<Sandbox::Helper> Sandbox::acquire(const Confinement& confinement) {
  std::unique_lock lock(mutex_);
  const auto found = std::find_if(idle_.begin(), idle_.end(), [&](const auto& helper) {
    return helper->confinement == confinement;
  });
  if (found != idle_.end()) {
    auto helper = std::move(*found);
    idle_.erase(found);
    return helper;
  }
  std::vector candidates(protecting_modes.begin(), protecting_modes.end());
  if (settings_.mode) {
    candidates = {*settings_.mode};
    lock.unlock();  // while the mode is unsettled, other threads wait for this one's choice
  }
  Strings failures;
  for (const SandboxMode mode : candidates) {
    auto helper = start(confinement, mode);
    if (helper->ready.failure.empty()) {
      if (lock.owns_lock()) settings_.mode = mode;
      return helper;
    }
    failures.push_back(to_string(mode) + ": " + helper->ready.failure);
  }
  throw JudgeError(tr("cannot start a sandbox ({})", join(failures, "; ")));
}

void Sandbox::release(std::unique_ptr<Helper> helper) {
  const std::lock_guard lock(mutex_);
  idle_.push_front(std::move(helper));
}

HelperReady Sandbox::prepare(const Confinement& confinement) {
  auto helper = acquire(confinement);
  HelperReady ready = helper->ready;
  release(std::move(helper));
  return ready;
}

RunResult Sandbox::admit(const Timing& timing, const std::function<RunResult()>& attempt,
                         const std::stop_token& stop) {
  for (int runs = 1;; ++runs) {
    if (stop.stop_requested()) throw Cancelled();
    const Gate::Pass pass(gate_, timing.alone || runs > 1, stop);
    RunResult result = attempt();
    result.had_company = pass.had_company();
    result.runs = runs;
    if (!is_starved(result)) return result;
    if (runs == 1) continue;
    throw JudgeError(tr("the machine is too busy to time a program: it waited {} for a processor",
                        to_string(result.usage.queued)));
  }
}

RunResult Sandbox::run(const RunRequest& request, const std::stop_token& stop) {
  return admit(request.timing, [&] { return exchange(request, Fd(), stop); }, stop);
}

RunResult Sandbox::run_unheard(const RunRequest& request, const std::stop_token& stop) {
  const auto attempt = [&] {
    Pipe output;
    const std::jthread sink([&] { output.drain(); });
    return exchange(request, std::move(output.writer), stop);
  };
  return admit(request.timing, attempt, stop);
}

RunResult Sandbox::converse(const RunRequest& request, const RunRequest& partner,
                            const std::function<bool(const RunResult&)>& is_final,
                            const std::stop_token& stop) {
  return admit(
      request.timing, [&] { return converse_once(request, partner, is_final, stop); }, stop);
}

RunResult Sandbox::exchange(const RunRequest& request, Fd output, const std::stop_token& stop) {
  const Fd input = request.input.reopen();
  auto helper = acquire(request.confinement);
  RunResult result = exchange(*helper, request, {input.get(), std::move(output)}, stop);
  release(std::move(helper));
  if (result.usage.intervention == Intervention::cancelled) throw Cancelled();
  return result;
}

RunResult Sandbox::exchange(const Helper& helper, const RunRequest& request, Wiring wiring,
                            const std::stop_token& stop) {
  const Bundle bundle = with_working_files(request);
  HelperRequest order;
  order.bundle_id = bundle.id;
  order.command = request.command;
  order.environment = full_environment(request.environment);
  order.limits = request.limits;
  for (const auto& [name, file] : request.working_files)
    order.limits.disk = order.limits.disk + Bytes{file.size()} + kibibytes(8);
  order.result_name = request.result_name;
  order.peers = wiring.peers;
  order.overtime = request.timing.overtime;
  order.result_open = request.returns == Returns::descriptor;
  order.compiles = request.returns == Returns::files;
  order.collect_all = request.returns == Returns::everything;
  order.collect_files = order.compiles || order.collect_all || request.returns == Returns::feedback;
  const Blob output = Blob::writable();
  const Blob returned = request.returns == Returns::nothing ? output : Blob::writable();
  std::vector descriptors{bundle.packed.fd(), wiring.input,
                          wiring.output ? wiring.output.get() : output.fd(), returned.fd()};
  if (request.attachment) {
    order.attachment = request.attachment->name;
    descriptors.push_back(request.attachment->file.fd());
  }

  const Channel& channel = *helper.channel;
  std::optional<HelperReply> reply;
  if (channel.send(order, descriptors)) {
    wiring.output.reset();
    const std::stop_callback cancel(stop, [&] {
      HelperRequest cancellation;
      cancellation.cancel = true;
      channel.send(cancellation);
    });
    for (Duration counted{}; (reply = channel.receive<HelperReply>());) {
      const Usage& usage = reply->usage;
      worked_ +=
          (usage.charged() - std::exchange(counted, usage.charged()) + usage.overhead).count();
      if (!reply->interim) break;
      if (wiring.on_times) wiring.on_times(usage);
    }
  }
  if (!reply) throw sandbox_failure("its helper process ended unexpectedly");
  if (!reply->failure.empty()) throw sandbox_failure(reply->failure);
  if (reply->usage.out_of_memory == OutOfMemory::machine &&
      reply->usage.peak <= order.limits.memory) {
    throw JudgeError(
        tr("the machine ran out of memory before the program reached its limit; close other "
           "programs, or lower --jobs"));
  }

  const Bytes written{std::max(output.size(), order.result_open ? returned.size() : 0)};
  return {classify(reply->usage, written, request.limits), reply->usage, output, returned,
          without_program_folder(std::move(reply->errors), reply->workspace)};
}

}  // namespace grader
