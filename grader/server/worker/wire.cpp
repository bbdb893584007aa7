#include "server/worker/wire.hpp"

#include <sodium.h>

#include <nlohmann/json.hpp>

#include "base/display.hpp"

namespace grader::server {
namespace {

using Wire = nlohmann::json;

/// Marks a field that need not be UTF-8.
template <typename Value>
struct Raw {
  Value& value;
};
template <typename Value>
Raw(Value&) -> Raw<Value>;

// Each calls `f` with the name and the value of every field. A name may be added, but not changed.
// clang-format off
void fields(WorkerInfo& v, auto f) {
  f("id", v.id); f("host", v.host); f("release", v.release); f("state", v.state);
  f("seats", v.seats); f("toolchains", v.toolchains); f("sandbox", v.sandbox);
  f("cgroups", v.cgroups); f("protections", v.protections); f("gaps", v.gaps);
  f("pace_us", v.pace_us); f("jobs", v.jobs); f("busy_us", v.busy_us);
}
void fields(CheckInRequest& v, auto f) { f("machine", v.machine); f("settings", v.settings); }
void fields(CheckInReply& v, auto f) {
  f("installation", v.installation); f("deadline_ms", v.deadline_ms); f("queues", v.queues);
}
void fields(AttemptTicket& v, auto f) { f("job", v.job); f("code", v.code); }
void fields(StartRequest& v, auto f) {
  f("ticket", v.ticket); f("queue", v.queue); f("worker", v.worker); f("toolchains", v.toolchains);
  f("is_alone", v.is_alone);
}
void fields(Heartbeat& v, auto f) {
  f("ticket", v.ticket); f("toolchains", v.toolchains); f("verdicts", v.verdicts);
}
void fields(SourceFile& v, auto f) { f("name", v.name); f("text", v.text); f("support", v.support); }
void fields(SourceCode& v, auto f) {
  f("files", v.files); f("language", v.language); f("guessed", v.language_guessed);
}
void fields(JudgingRules& v, auto f) {
  f("feedback", v.feedback); f("runs_all", v.runs_all); f("languages", v.languages);
  f("forbidden_headers", v.forbidden.headers); f("forbidden_calls", v.forbidden.calls);
}
void fields(JobSpec& v, auto f) {
  f("kind", v.kind); f("problem", v.problem); f("version", v.version);
  f("terms", v.rules); f("source", v.source); f("locale", v.locale);
  f("input", Raw{v.input}); f("result", Raw{v.result}); f("output", Raw{v.output});
}
void fields(JobOutcome& v, auto f) {
  f("result", Raw{v.result}); f("version", v.version); f("rules", v.rules);
  f("feedback", v.feedback); f("output", Raw{v.output});
}
void fields(FinishRequest& v, auto f) { f("ticket", v.ticket); f("findings", v.outcome); }
void fields(JobReply& v, auto f) { f("ruling", v.instruction); f("brief", v.spec); }
void fields(ProblemVersion& v, auto f) {
  f("digest", v.digest); f("problem", v.problem); f("time_limit_us", v.time_limit);
  f("files", v.files);
}
// clang-format on

constexpr int base64 = sodium_base64_VARIANT_ORIGINAL;

template <typename Value>
constexpr bool is_plain = std::is_integral_v<Value> || std::is_same_v<Value, std::string>;

struct Writer {
  template <typename Value>
  static Wire write(Value& value) {
    if constexpr (is_plain<Value>) {
      return value;
    } else if constexpr (std::is_enum_v<Value>) {
      return name_in_store(value);
    } else {
      Wire object;
      fields(value, [&](const char* name, auto&& part) { object[name] = write(part); });
      return object;
    }
  }
  static Wire write(Duration& time) { return time.count(); }
  static Wire write(Raw<std::string>& raw) { return encoded(raw.value); }
  static Wire write(Raw<std::optional<std::string>>& raw) {
    return raw.value ? Wire(encoded(*raw.value)) : Wire();
  }
  static Wire write(Manifest& files) {
    Wire object = Wire::object();
    for (const auto& [path, digest] : files) object[encoded(path)] = digest;
    return object;
  }
  template <typename Value>
  static Wire write(std::optional<Value>& value) {
    return value ? write(*value) : Wire();
  }
  template <typename Value>
  static Wire write(std::vector<Value>& values) {
    Wire array = Wire::array();
    for (Value& value : values) array.push_back(write(value));
    return array;
  }

  static std::string encoded(const std::string& bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64), '\0');
    sodium_bin2base64(text.data(), text.size(),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), base64);
    text.pop_back();
    return text;
  }
};

struct Reader {
  template <typename Value>
  static void read(const Wire& wire, Value& value) {
    if constexpr (is_plain<Value>) {
      if (wire.is_number_float()) throw std::invalid_argument("a number is not whole");
      wire.get_to(value);
    } else if constexpr (std::is_enum_v<Value>) {
      value = named<Value>(wire.get<std::string>()).value();
    } else {
      fields(value, [&](const char* name, auto&& part) { read(wire.at(name), part); });
    }
  }
  static void read(const Wire& wire, Duration& time) { time = Duration(wire.get<std::int64_t>()); }
  static void read(const Wire& wire, Raw<std::string>& raw) { raw.value = decoded(wire); }
  static void read(const Wire& wire, Raw<std::optional<std::string>>& raw) {
    if (!wire.is_null()) raw.value = decoded(wire);
  }
  static void read(const Wire& wire, Manifest& files) {
    for (const auto& file : wire.items()) files[decoded(file.key())] = file.value();
  }
  template <typename Value>
  static void read(const Wire& wire, std::optional<Value>& value) {
    if (!wire.is_null()) read(wire, value.emplace());
  }
  template <typename Value>
  static void read(const Wire& wire, std::vector<Value>& values) {
    for (const Wire& item : wire) read(item, values.emplace_back());
  }

  static std::string decoded(const std::string& text) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), nullptr, &size, nullptr, base64) != 0)
      throw std::invalid_argument("a text is not Base64");
    bytes.resize(size);
    return bytes;
  }
};

Wire parsed(const std::string& text) {
  constexpr int deepest = 8;
  constexpr int most_parts = 1'000'000;
  int parts = 0;
  return Wire::parse(text, [&](int depth, Wire::parse_event_t /*event*/, Wire& /*value*/) {
    if (depth > deepest || ++parts > most_parts) throw std::length_error("it has too many parts");
    return true;
  });
}

}  // namespace

template <typename Value>
std::string to_wire(const Value& value) {
  Value copy = value;
  return Writer::write(copy).dump(-1, ' ', false, Wire::error_handler_t::replace);
}

template <typename Value>
Value from_wire(const std::string& text) {
  try {
    Value value{};
    Reader::read(parsed(text), value);
    return value;
  } catch (const std::exception& error) {
    throw InputError(tr("a message between a worker and a server is faulty: {}",
                        "워커와 서버 사이의 메시지가 잘못되었습니다: {}",
                        printable_line(shorten(error.what(), 100))));
  }
}

std::string error_on_wire(const std::string& text) {
  try {
    return shorten(parsed(text).at("error").get<std::string>(), 1000);
  } catch (const std::exception&) {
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
