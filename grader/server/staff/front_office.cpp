// Whoever JetStream delivers a job to begins a new attempt, and only the latest attempt's ticket
// can commit a result. The attempt before it is a loss if its worker let the deadline pass while
// nothing else was wrong. Should that worker be heard of after all, the loss is forgiven.

#include "server/staff/front_office.hpp"

#include "base/display.hpp"
#include "server/worker/vetting.hpp"

namespace grader::server {
namespace {

/// After that, the worker that failed may give its own second opinion.
constexpr std::int64_t longest_wait_for_another_ms = 60'000;

bool is_for(const std::optional<Engagement>& engagement, const Bid& bid) {
  return engagement && engagement->slot.needs &&
         queue_name(engagement->slot.priority, *engagement->slot.needs) == bid.queue;
}

bool is_held_by(const Engagement& engagement, const Ticket& ticket) {
  return engagement.is_running && engagement.ticket == ticket.code;
}

void require_plain(const Strings& texts) {
  constexpr std::size_t longest = 1000;
  for (const std::string& text : texts) {
    if (text.size() <= longest && printable_line(text) == text) continue;
    throw InputError(tr("a name is too long, or not text", "이름이 너무 길거나 텍스트가 아닙니다"));
  }
}

}  // namespace

Orientation FrontOffice::check_in_as(const CheckIn& request, std::optional<Id> user) {
  if (request.settings != settings_) {
    throw Dismissed(
        tr("`limits` or `languages` in the worker's own configuration differ from the server's, "
           "so verdicts could too; put them in the problem set's config.yaml",
           "워커의 개인 설정에 있는 `limits`나 `languages`가 서버와 달라 채점 결과가 달라질 수 "
           "있습니다. 문제 모음의 config.yaml로 옮기세요"));
  }
  Machine machine = request.machine;
  require_plain({machine.id, machine.host, machine.release, machine.toolchains, machine.sandbox,
                 machine.cgroups, machine.protections, machine.gaps});
  machine.seats = std::clamp(machine.seats, 0, 256);
  const bool is_new = course_.database.write(
      [&](Sql& sql) { return note_worker(sql, machine, user); }, Durability::relaxed);
  if (is_new || machine.state != WorkerState::working) {
    course_.add_toolchains(toolchains_in(machine.toolchains));
    dispatcher_.recount();
    course_.news.of_class();
  }
  return {dispatcher_.subjects().installation, dispatcher_.deadline_ms(),
          dispatcher_.queues_for(toolchains_in(machine.toolchains))};
}

std::optional<Engagement> FrontOffice::find(Id job) {
  return course_.database.read([&](Sql& sql) { return find_engagement(sql, job); });
}

/// A message that was given back, or lost and offered again, comes round while its job is fresh.
bool FrontOffice::is_loss(const Engagement& earlier) const {
  return earlier.is_running && wall_ms() - earlier.heard_ms >= dispatcher_.deadline_ms() / 2 &&
         dispatcher_.is_steady_since(earlier.heard_ms);
}

bool FrontOffice::has_another_worker(const Engagement& engagement) {
  std::vector<WorkerRecord> others = dispatcher_.roster();
  std::erase_if(others,
                [&](const WorkerRecord& one) { return one.machine.id == engagement.worker; });
  return seats_for(pools_of(others), engagement.slot.needs.value_or("")) > 0;
}

Ruling FrontOffice::rule_on(Sql& sql, const Bid& bid, const std::string& least, bool& is_hopeless) {
  std::optional<Engagement> found = find_engagement(sql, bid.ticket.job);
  if (!found || !is_for(found, bid)) return Ruling::settled;
  is_hopeless = std::ssize(found->losses) >= tries_;
  if (is_held_by(*found, bid.ticket)) return Ruling::go_on;
  const Job& job = found->job;
  if (is_loss(*found)) {
    found->losses.push_back(found->ticket);
    set_losses(sql, job.id, found->losses);
  }
  if (found->is_running) release_job(sql, job);
  if (!meets(toolchains_in(bid.toolchains), least)) {
    set_needs(sql, job.id, least);  // its problem has changed since it was queued
    return Ruling::settled;
  }
  is_hopeless = std::ssize(found->losses) >= tries_;
  if (!found->losses.empty() && !bid.is_alone && !is_hopeless) return Ruling::alone;
  begin_attempt(sql, job, bid.ticket.code, bid.worker);
  if (job.is_urgent()) put_off_explanations(sql);
  return Ruling::go_on;
}

Answer FrontOffice::start(const Bid& bid) {
  require_plain({bid.ticket.code, bid.worker});
  if (split_words(bid.ticket.code) != Strings{bid.ticket.code})
    throw InputError(tr("a ticket is one word", "티켓은 한 단어여야 합니다"));
  const std::optional<Engagement> seen = find(bid.ticket.job);
  std::optional<Brief> brief =
      seen && is_for(seen, bid) ? clerk_.brief_for(seen->job) : std::nullopt;
  if (!seen || !brief) return {};
  if (seen->failed_on == bid.worker && !seen->is_running &&
      wall_ms() - seen->started_ms < longest_wait_for_another_ms && has_another_worker(*seen))
    return {Ruling::make_way};
  const auto syllabus = course_.syllabus();
  const Offer* offer = syllabus->offer(brief->problem);
  const auto& [version, terms, source] = brief->order;
  const std::string least =
      offer == nullptr || !offer->edition
          ? ""
          : needs_text(least_needs(*offer->edition, terms.languages, source.language,
                                   source.files.front().name));
  bool is_hopeless = false;
  const Ruling ruling = course_.database.write(
      [&](Sql& sql) { return rule_on(sql, bid, least, is_hopeless); }, Durability::relaxed);
  dispatcher_.wake();
  if (ruling != Ruling::go_on) return {ruling};
  if (is_hopeless) {
    return take_report(
        {bid.ticket, failed_findings(*brief, tr("{} workers died while they had this job",
                                                "이 작업을 하던 워커가 {}번 죽었습니다", tries_))},
        true);
  }
  if (seen->job.kind == JobKind::judge) clerk_.announce(seen->job);
  return {ruling, std::move(brief)};
}

void FrontOffice::forgive(const Engagement& engagement, const Ticket& ticket) {
  if (!is_one_of(ticket.code, engagement.losses)) return;
  course_.database.write([&](Sql& sql) {
    std::optional<Engagement> latest = find_engagement(sql, ticket.job);
    if (latest && std::erase(latest->losses, ticket.code) > 0)
      set_losses(sql, ticket.job, latest->losses);
  });
}

Answer FrontOffice::pulse(const Pulse& pulse) {
  const std::optional<Engagement> found = find(pulse.ticket.job);
  if (!found) return {Ruling::settled};
  forgive(*found, pulse.ticket);
  if (!is_held_by(*found, pulse.ticket)) return {Ruling::superseded};
  const Job& job = found->job;
  if (wall_ms() - found->heard_ms > dispatcher_.deadline_ms() / 4)
    course_.database.write([&](Sql& sql) { set_heard(sql, job); }, Durability::relaxed);
  if (job.kind == JobKind::judge && !pulse.verdicts.empty())
    course_.news.of_tests(job.user, job.subject, pulse.verdicts);
  const bool yields = job.may_yield() && course_.database.read([&](Sql& sql) {
    return has_urgent_waiting(sql, std::bind_front(meets, toolchains_in(pulse.toolchains)));
  });
  return {yields ? Ruling::make_way : Ruling::go_on};
}

Answer FrontOffice::take_report(const Report& report, bool is_final) {
  const std::optional<Engagement> found = find(report.ticket.job);
  if (!found) return {Ruling::settled};
  forgive(*found, report.ticket);
  if (!is_held_by(*found, report.ticket)) return {Ruling::superseded};
  const Job& job = found->job;
  // The fault may be that machine's own.
  if (!is_final && found->failed_on.empty() && job.gives_verdict() &&
      vetted_result(report.findings.result).verdict == Verdict::je && has_another_worker(*found)) {
    course_.database.write([&](Sql& sql) {
      set_failed_on(sql, job, found->worker);
      release_job(sql, job);
    });
    return {Ruling::make_way};
  }
  if (!course_.database.write(clerk_.filing(job, report.findings))) return {Ruling::superseded};
  clerk_.count(job, report.findings);
  clerk_.add_busy_time(
      std::chrono::milliseconds(std::max<std::int64_t>(wall_ms() - found->started_ms, 0)));
  clerk_.announce(job);
  if (report.findings.output) dispatcher_.wake();
  return {Ruling::settled};
}

Answer FrontOffice::release(const Ticket& ticket) {
  const std::optional<Engagement> found = find(ticket.job);
  if (!found) return {Ruling::settled};
  forgive(*found, ticket);
  if (found->ticket != ticket.code) return {Ruling::superseded};
  course_.database.write([&](Sql& sql) { release_job(sql, found->job); });
  clerk_.announce(found->job);
  return {Ruling::go_on};
}

}  // namespace grader::server
