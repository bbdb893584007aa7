#include "languages/java/hints.hpp"

#include <map>

#include "languages/java/mistakes.hpp"

namespace grader::java {
namespace {

/// And not a class where an object was due, as in `String.length()`.
bool uses_own_member(const CompileError& error) {
  for (const char* start : {"non-static method ", "non-static variable "}) {
    for (const std::string& name : error.names_after(start)) {
      if (!contains(error.output, "." + name)) return true;
    }
  }
  return false;
}

std::vector<Cause> usual_causes() {
  return {{{"unreported exception IOException"},
           tr("Add `throws IOException` to the method that reads, and to those that call it.")},
          {{"cannot be referenced from a static context"},
           tr("What a static method such as main uses directly must be declared static."),
           uses_own_member}};
}

/// For a class that javac lacks, if it is a usual one of the library.
std::optional<Message> import_hint(const CompileError& error) {
  static const std::map<std::string, Strings> packages{
      {"java.io",
       split_words("BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter "
                   "DataInputStream IOException InputStream InputStreamReader OutputStream "
                   "OutputStreamWriter PrintStream PrintWriter StreamTokenizer")},
      {"java.math", split_words("BigDecimal BigInteger RoundingMode")},
      {"java.util",
       split_words("ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque "
                   "HashMap HashSet Iterator LinkedHashMap LinkedHashSet LinkedList List Map "
                   "PriorityQueue Queue Random Scanner Set Stack StringTokenizer TreeMap "
                   "TreeSet Vector")}};
  for (const char* start : {"symbol:   class ", "symbol: class ", "symbol:   variable "}) {
    for (const std::string& name : error.names_after(start)) {
      for (const auto& [package, classes] : packages) {
        if (!is_one_of(name, classes)) continue;
        return error.placed(" " + name,
                            tr("{0} is not imported. Add `import {1}.{0};`.", name, package));
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Trace read_trace(Lines lines, const Submission& submission) {
  lines = from_last(lines, [](auto line) { return contains(line, "Exception in thread \""); });
  if (lines.empty()) return {};
  constexpr std::string_view because = "Caused by: ";
  const Lines cause = from_last(lines, [&](auto line) { return line.starts_with(because); });
  Trace trace{cause.empty() ? "" : without_package(cause[0].substr(because.size())),
              places_in(cause, submission)};
  if (!trace.stack.empty()) return trace;
  const std::size_t after_thread = lines[0].find("\" ");
  return {without_package(
              lines[0].substr(after_thread == std::string_view::npos ? 0 : after_thread + 2)),
          places_in(lines.subspan(1), submission)};
}

Explaining hints() {
  return {.on_missing_import = import_hint,
          .usual_causes = usual_causes,
          .read_trace = read_trace,
          .rules = mistakes::java_rules};
}

}  // namespace grader::java
