#include "server/worker/wire.hpp"

#include "support/base/display.hpp"
#include "support/base/record.hpp"

namespace grader {

void map_fields(Of<Forbidden> auto& v, auto map) {
  map(v, Field{"headers", v.headers}, Field{"calls", v.calls});
}

}  // namespace grader

namespace grader::server {

void map_fields(Of<WorkerInfo> auto& v, auto map) {
  map(v, Field{"id", v.id}, Field{"host", v.host}, Field{"release", v.release},
      Field{"state", v.state}, Field{"seats", v.seats}, Field{"toolchains", v.toolchains},
      Field{"sandbox", v.sandbox}, Field{"cgroups", v.cgroups}, Field{"protections", v.protections},
      Field{"gaps", v.gaps}, Field{"pace_us", v.pace_us}, Field{"jobs", v.jobs},
      Field{"busy_us", v.busy_us});
}

void map_fields(Of<CheckInRequest> auto& v, auto map) {
  map(v, Field{"machine", v.machine}, Field{"settings", v.settings});
}

void map_fields(Of<CheckInReply> auto& v, auto map) {
  map(v, Field{"installation", v.installation}, Field{"deadline_ms", v.deadline_ms},
      Field{"queues", v.queues});
}

void map_fields(Of<AttemptTicket> auto& v, auto map) {
  map(v, Field{"job", v.job}, Field{"code", v.code});
}

void map_fields(Of<StartRequest> auto& v, auto map) {
  map(v, Field{"ticket", v.ticket}, Field{"queue", v.queue}, Field{"worker", v.worker},
      Field{"toolchains", v.toolchains}, Field{"is_alone", v.is_alone});
}

void map_fields(Of<Heartbeat> auto& v, auto map) {
  map(v, Field{"ticket", v.ticket}, Field{"toolchains", v.toolchains},
      Field{"verdicts", v.verdicts});
}

void map_fields(Of<JudgingRules> auto& v, auto map) {
  map(v, Field{"feedback", v.feedback}, Field{"runs_all", v.runs_all},
      Field{"languages", v.languages}, Field{"forbidden", v.forbidden});
}

void map_fields(Of<JobSpec> auto& v, auto map) {
  map(v, Field{"kind", v.kind}, Field{"problem", v.problem}, Field{"version", v.version},
      Field{"terms", v.rules}, Field{"source", v.source}, Field{"locale", v.locale},
      Field{"input", v.input}, Field{"result", v.result}, Field{"output", v.output},
      Field{"execution", v.execution});
}

void map_fields(Of<JobOutcome> auto& v, auto map) {
  map(v, Field{"result", v.result}, Unkept{v.is_clean}, Field{"version", v.version},
      Field{"rules", v.rules}, Field{"feedback", v.feedback}, Field{"output", v.output},
      Field{"credit", v.credit});
}

void map_fields(Of<FinishRequest> auto& v, auto map) {
  map(v, Field{"ticket", v.ticket}, Field{"findings", v.outcome});
}

void map_fields(Of<JobReply> auto& v, auto map) {
  map(v, Field{"ruling", v.instruction}, Field{"brief", v.spec});
}

void map_fields(Of<ProblemVersion> auto& v, auto map) {
  map(v, Field{"digest", v.digest}, Field{"problem", v.problem},
      Field{"time_limit_us", v.time_limit}, Unkept{v.samples}, Field{"files", v.files});
}

namespace {

constexpr RecordLimits wire_limits{
    .deepest = 8, .most_parts = 1'000'000, .needs_every_field = true};

struct ErrorReply {
  std::string error;
};

void map_fields(Of<ErrorReply> auto& v, auto map) {
  map(v, Field{"error", v.error});
}

}  // namespace

template <typename Value>
std::string to_wire(const Value& value) {
  return to_record(value);
}

template <typename Value>
Value from_wire(const std::string& text) {
  try {
    return from_record<Value>(text, wire_limits);
  } catch (const RecordError& error) {
    throw InputError(tr("a message between a worker and a server is faulty: {}",
                        printable_line(shorten(error.what(), 100))));
  }
}

std::string error_on_wire(const std::string& text) {
  try {
    return shorten(from_record<ErrorReply>(text, wire_limits).error, 1000);
  } catch (const RecordError&) {
    return "";
  }
}

#define GRADER_ON_WIRE(Value)                 \
  template std::string to_wire(const Value&); \
  template Value from_wire<Value>(const std::string&);
GRADER_ON_WIRE(CheckInRequest)
GRADER_ON_WIRE(CheckInReply)
GRADER_ON_WIRE(AttemptTicket)
GRADER_ON_WIRE(StartRequest)
GRADER_ON_WIRE(Heartbeat)
GRADER_ON_WIRE(FinishRequest)
GRADER_ON_WIRE(JobReply)
GRADER_ON_WIRE(ProblemVersion)
#undef GRADER_ON_WIRE

}  // namespace grader::server
