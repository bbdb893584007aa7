// Whoever JetStream delivers a job to begins a new attempt, and only the latest attempt's ticket
// can commit a result. The attempt before it is a loss if its worker let the deadline pass while
// nothing else was wrong. Should that worker be heard of after all, the loss is forgiven.

#include "server/dispatch/worker_api_server.hpp"

#include "support/base/display.hpp"

namespace grader::server {
namespace {

/// After that, the worker that failed may give its own second opinion.
constexpr std::int64_t longest_wait_for_another_ms = 60'000;

bool is_for(const std::optional<Job>& job, const StartRequest& request) {
  return job && job->needs && queue_name(job->priority, *job->needs) == request.queue;
}

bool is_held_by(const Job& job, const AttemptTicket& ticket) {
  return job.is_running && job.ticket == ticket.code;
}

void require_plain(const Strings& texts) {
  constexpr std::size_t longest = 1000;
  for (const std::string& text : texts) {
    if (text.size() <= longest && printable_line(text) == text) continue;
    throw InputError(tr("a name is too long, or not text"));
  }
}

}  // namespace

CheckInReply WorkerApiServer::check_in_as(const CheckInRequest& request, std::optional<Id> user) {
  if (request.machine.release == "0.1.0") {  // its messages and results have an earlier format
    throw WorkerRejected(tr("the worker is of release 0.1.0; upgrade it"));
  }
  if (request.settings != settings_) {
    throw WorkerRejected(
        tr("`limits` or `languages` in the worker's own configuration differ from the server's, "
           "so verdicts could too; put them in the problem set's config.yaml"));
  }
  WorkerInfo machine = request.machine;
  require_plain({machine.id, machine.host, machine.release, machine.toolchains, machine.sandbox,
                 machine.cgroups, machine.protections, machine.gaps});
  machine.seats = std::clamp(machine.seats, 0, 256);
  const bool is_new =
      course_.database.write([&](Sql& sql) { return note_worker(sql, machine, user); },
                             Durability::fleeting, Locking::rows);
  if (is_new || machine.state != WorkerState::working) {
    course_.add_toolchains(toolchains_in(machine.toolchains));
    dispatcher_.recount();
    course_.events.class_changed();
  }
  return {dispatcher_.subjects().installation, dispatcher_.deadline_ms(),
          dispatcher_.queues_for(toolchains_in(machine.toolchains))};
}

std::optional<Job> WorkerApiServer::find(Id id) {
  return course_.database.look_up([&](Sql& sql) { return find_job(sql, id); });
}

/// A message that was given back, or lost and offered again, comes round while its job is fresh.
bool WorkerApiServer::is_loss(const Job& earlier) const {
  return earlier.is_running &&
         now_in_milliseconds() - earlier.heard_ms >= dispatcher_.deadline_ms() / 2 &&
         dispatcher_.is_steady_since(earlier.heard_ms);
}

bool WorkerApiServer::has_another_worker(const Job& job) {
  std::vector<WorkerRecord> others = dispatcher_.records();
  std::erase_if(others, [&](const WorkerRecord& one) { return one.machine.id == job.worker; });
  return seats_for(groups_of(others), job.needs.value_or("")) > 0;
}

Instruction WorkerApiServer::instruction_for(Sql& sql, const StartRequest& request,
                                             const std::string& least, bool& is_hopeless) {
  std::optional<Job> job = lock_job(sql, request.ticket.job);
  if (!job || !is_for(job, request)) return Instruction::settled;
  is_hopeless = std::ssize(job->losses) >= tries_;
  if (is_held_by(*job, request.ticket)) return Instruction::go_on;
  if (is_loss(*job)) {
    job->losses.push_back(job->ticket);
    set_losses(sql, job->id, job->losses);
  }
  if (job->is_running) release_job(sql, *job);
  if (!meets(toolchains_in(request.toolchains), least)) {
    set_needs(sql, job->id, least);  // its problem has changed since it was queued
    return Instruction::settled;
  }
  is_hopeless = std::ssize(job->losses) >= tries_;
  if (!job->losses.empty() && !request.is_alone && !is_hopeless) return Instruction::alone;
  begin_attempt(sql, *job, request.ticket.code, request.worker);
  if (job->is_urgent()) put_off_explanations(sql);
  return Instruction::go_on;
}

JobReply WorkerApiServer::start(const StartRequest& request) {
  require_plain({request.ticket.code, request.worker});
  if (split_words(request.ticket.code) != Strings{request.ticket.code})
    throw InputError(tr("a ticket is one word"));
  const std::optional<Job> job = find(request.ticket.job);
  const auto content = course_.content();
  std::optional<JobSpec> spec =
      job && is_for(job, request) ? spec_for(*job, course_, *content) : std::nullopt;
  if (!job || !spec) return {};
  if (job->failed_on == request.worker && !job->is_running &&
      now_in_milliseconds() - job->started_ms < longest_wait_for_another_ms &&
      has_another_worker(*job))
    return {Instruction::make_way};
  const PublishedProblem* published = content->find_problem(spec->problem);
  const SourceCode& source = spec->source;
  const std::string least =
      published == nullptr || !published->loaded
          ? ""
          : needs_text(least_needs(*published->loaded, spec->rules.languages, source.language,
                                   source.files.front().name));
  bool is_hopeless = false;
  const Instruction instruction = course_.database.write(
      [&](Sql& sql) { return instruction_for(sql, request, least, is_hopeless); },
      Durability::fleeting, Locking::rows);
  dispatcher_.wake();
  if (instruction != Instruction::go_on) return {instruction};
  if (is_hopeless) {
    return record_outcome(
        {request.ticket,
         failed_outcome(*spec, tr("{} workers died while they had this job", tries_))},
        JudgeErrors::record);
  }
  if (job->kind == JobKind::judge) dispatcher_.recorder.announce(*job);
  return {instruction, std::move(spec)};
}

void WorkerApiServer::forgive(const Job& job, const AttemptTicket& ticket) {
  if (!is_one_of(ticket.code, job.losses)) return;
  course_.database.write([&](Sql& sql) {
    std::optional<Job> latest = find_job(sql, ticket.job);
    if (latest && std::erase(latest->losses, ticket.code) > 0)
      set_losses(sql, ticket.job, latest->losses);
  });
}

JobReply WorkerApiServer::heartbeat(const Heartbeat& heartbeat) {
  const std::optional<Job> job = find(heartbeat.ticket.job);
  if (!job) return {Instruction::settled};
  forgive(*job, heartbeat.ticket);
  if (!is_held_by(*job, heartbeat.ticket)) return {Instruction::superseded};
  if (now_in_milliseconds() - job->heard_ms > dispatcher_.deadline_ms() / 4)
    course_.database.write([&](Sql& sql) { set_heard(sql, *job); }, Durability::fleeting,
                           Locking::rows);
  if (job->kind == JobKind::judge && !heartbeat.verdicts.empty())
    course_.events.tests_judged(job->user, job->subject, heartbeat.verdicts);
  const bool yields = job->may_yield() && course_.database.look_up([&](Sql& sql) {
    return has_urgent_waiting(sql, std::bind_front(meets, toolchains_in(heartbeat.toolchains)));
  });
  return {yields ? Instruction::make_way : Instruction::go_on};
}

JobReply WorkerApiServer::record_outcome(const FinishRequest& request, JudgeErrors errors) {
  require_plain({request.outcome.version, request.outcome.rules});
  const std::optional<Job> job = find(request.ticket.job);
  if (!job) return {Instruction::settled};
  forgive(*job, request.ticket);
  if (!is_held_by(*job, request.ticket)) return {Instruction::superseded};
  const std::optional<Result> result = verdict_in(request.outcome, *job);
  // The fault may be that machine's own.
  if (errors == JudgeErrors::try_elsewhere && job->failed_on.empty() && result &&
      result->verdict == Verdict::je && has_another_worker(*job)) {
    course_.database.write([&](Sql& sql) {
      set_failed_on(sql, *job, job->worker);
      release_job(sql, *job);
    });
    return {Instruction::make_way};
  }
  if (!course_.database.write(dispatcher_.recorder.transaction_for(*job, request.outcome, result),
                              Durability::full, Locking::rows))
    return {Instruction::superseded};
  dispatcher_.recorder.count(*job, result);
  dispatcher_.recorder.add_busy_time(std::chrono::milliseconds(
      std::max<std::int64_t>(now_in_milliseconds() - job->started_ms, 0)));
  dispatcher_.recorder.announce(*job);
  if (request.outcome.output || job->kind == JobKind::explain) dispatcher_.wake();
  return {Instruction::settled};
}

JobReply WorkerApiServer::release(const AttemptTicket& ticket) {
  const std::optional<Job> job = find(ticket.job);
  if (!job) return {Instruction::settled};
  forgive(*job, ticket);
  if (job->ticket != ticket.code) return {Instruction::superseded};
  course_.database.write([&](Sql& sql) { release_job(sql, *job); }, Durability::full,
                         Locking::rows);
  dispatcher_.recorder.announce(*job);
  return {Instruction::go_on};
}

}  // namespace grader::server
