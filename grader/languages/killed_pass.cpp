#include "languages/killed_pass.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace grader {
namespace {

/// No source can provoke these, as it can SIGSEGV or SIGXFSZ.
constexpr std::array outside_signals{SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM};

bool matches_any(std::string_view line, std::initializer_list<const char*> patterns) {
  constexpr std::size_t longest_report = 1000;
  return line.size() <= longest_report &&
         std::any_of(patterns.begin(), patterns.end(), [&](const char* pattern) {
           return fnmatch(pattern, std::string(line).c_str(), FNM_EXTMATCH) == 0;
         });
}

/// What GCC, its collect2 and rustc say of such a pass.
bool is_driver_report(std::string_view line) {
  return contains(line, "signal") &&
         matches_any(line, {"+([!: ]): @(fatal|internal compiler) error: "
                            "@(Hangup|Interrupt|Quit|Killed|Terminated) signal terminated program "
                            "+([!: ])",
                            "*( )?(= note: )collect2: fatal error: ld terminated with signal "
                            "@(1|2|3|9|15) [[]+([A-Za-z])]",
                            "error: linking with `+([!`])` failed: signal: @(1|2|3|9|15)?( (*))"});
}

/// Go prints no warnings, and puts a line number or a heading on every error of a source.
bool is_go_report(std::string_view line) {
  return contains(line, ": signal: ") &&
         matches_any(line,
                     {"@(?(+([!:]): )+([!:])|go: error obtaining buildID for go tool +([a-z])): "
                      "signal: @(hangup|interrupt|quit|killed|terminated)"});
}

/// Whether a line is one with which a source is refused, or stands for lines that were cut.
bool is_usual_error(const std::vector<std::string_view>& lines, std::size_t i) {
  const std::string_view line = lines[i];
  // rustc follows each error of a source with its place or its further lines, and these two not.
  const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
  if (line.starts_with("error: linking with ")) return next != "  |";
  if (line.starts_with("error: aborting due to ")) return !next.empty();
  const bool is_quoted_source =
      matches_any(line, {"*( )+([0-9]) | *"}) && !matches_any(line, {"*:+([0-9]): *"});
  return !is_driver_report(line) && !is_quoted_source &&
         (line.starts_with("error") || line == "…" ||
          contains_any(line, {": error: ", ": fatal error: ", ": Error: ", ": Fatal error: ",
                              ": internal compiler error: ", ": sorry, unimplemented: "}));
}

}  // namespace

Killing killing_of(const RunResult& compilation) {
  if (compilation.outcome != Outcome::failed) return Killing::none;
  // A JVM or a shell turns the signal into an exit code.
  for (const int signal : outside_signals) {
    if (compilation.usage.signal == signal || compilation.usage.exit_code == 128 + signal)
      return Killing::certain;
  }
  const std::vector<std::string_view> lines = split_lines(compilation.errors);
  if (!lines.empty() && std::all_of(lines.begin(), lines.end(), is_go_report))
    return Killing::certain;
  if (std::none_of(lines.begin(), lines.end(), is_driver_report)) return Killing::none;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_usual_error(lines, i)) return Killing::claimed;
  }
  return Killing::certain;
}

}  // namespace grader
