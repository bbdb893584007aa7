#include "problems/inference/probing/trace.hpp"

#include <charconv>

#include "problems/inference/probing/source_text.hpp"

namespace grader::probing {
namespace {

/// A line of the log: words that end with spaces, and then texts that start with tabs.
class Record {
 public:
  explicit Record(std::string_view line) : rest_(line) {}

  std::string_view word() { return take(rest_.find_first_of(" \t")); }
  std::int64_t number() { return integer_in(word()).value_or(0); }

  std::string text() {
    constexpr std::size_t longest = 1000;
    std::string found(take(rest_.find('\t')).substr(0, longest));
    for (char& c : found) c = c >= ' ' && c <= '~' ? c : '?';
    return found;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(std::min(found.size() + 1, rest_.size()));
    return found;
  }

  std::string_view rest_;
};

/// Adds it to the reads or to a closing line. Returns that line's site, if so.
std::optional<Site> add_read(Record& record, std::optional<Site> open_closing, Trace& trace) {
  const std::string_view kind = record.word();
  if (kind.size() != 1 || !contains("irtl", kind)) return open_closing;
  Read read{static_cast<Read::Kind>(kind[0]), record.number(), record.number() != 0};
  const bool closes = record.number() != 0;
  for (std::int64_t* number : {&read.low, &read.high, &read.length, &read.items})
    *number = record.number();
  for (std::string* text : {&read.name, &read.pattern, &read.text}) *text = record.text();
  if (!closes) {
    read.starts_line |= trace.reads.empty();
    trace.reads.push_back(std::move(read));
    return std::nullopt;
  }
  if (read.starts_line || !open_closing) {
    trace.closings[read.site] = read.text;
    return read.site;
  }
  trace.closings[*open_closing] += " " + read.text;
  return open_closing;
}

Failure failure_in(Record& record) {
  Failure failure{record.number(), record.number(), record.number(), record.text()};
  const std::string call = replace_all(failure.text, watch_mark, "");
  failure.text = trim(call.substr(0, std::min(call.find(", \""), call.find(",\""))));
  return failure;
}

}  // namespace

std::optional<std::int64_t> integer_in(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Trace parse_trace(std::string_view log) {
  Trace trace;
  std::optional<Site> closing;
  for (const std::string_view line : split_lines(log)) {
    Record record(line);
    const std::string_view kind = record.word();
    if (kind == "@read") closing = add_read(record, closing, trace);
    if (kind == "@failure") trace.failures.push_back(failure_in(record));
    if (kind == "@compare") {
      trace.comparisons.push_back({record.number(), record.number(), std::string(record.word()),
                                   record.number(), record.number(), trace.reads.size(),
                                   closing.has_value()});
    }
    if (kind == "@complete") trace.ending = Trace::Ending::complete;
    if (kind == "@endless") trace.ending = Trace::Ending::endless;
    if (kind == "@malformed") trace.ending = Trace::Ending::malformed;
  }
  return trace;
}

}  // namespace grader::probing
