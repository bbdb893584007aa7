#include "cli/ci_output.hpp"

#include <fcntl.h>

#include "support/base/hash.hpp"

namespace grader {
namespace {

void append_to_runner_file(const char* variable, const std::string& text, const Log& log) {
  const std::string path = environment(variable);
  if (path.empty()) return;
  const Fd file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), text)) return;
  log.warn(tr("cannot write {}: {}", path, reason()));
}

/// It replaces whatever the checkout has by that name, and never writes through a link.
void write_release_body(const std::string& text, const Log& log) {
  constexpr const char* name = "release-body.md";
  if (const auto error = try_replace_file(name, [&](int fd) { return write_all(fd, text); }))
    log.warn(tr("cannot write {}: {}", name, error.message()));
}

std::string format_in(const std::string& report) {
  return report.substr(0, report.find('='));
}

}  // namespace

bool reports_to_ci(const OutputFlags& output) {
  Strings formats{output.format};
  for (const std::string& report : output.reports) formats.push_back(format_in(report));
  return std::any_of(formats.begin(), formats.end(), [](const std::string& format) {
    return !is_one_of(format, {"text", "json"});
  });
}

fs::path report_path(const std::string& report) {
  return report.substr(report.find('=') + 1);
}

std::string ci_report(const std::string& format, const Scorecard& card,
                      const Invocation& invocation) {
  const Locale locale = invocation.locale;
  if (format == "junit") return to_junit(card, locale);
  if (format == "gradescope") return to_gradescope(card, locale);
  if (format == "classroom50") {
    write_release_body(to_release_body(card, locale), invocation.log);
    return to_classroom50(
        card, locale, std::chrono::floor<Seconds>(std::chrono::system_clock::now()), environment);
  }
  append_to_runner_file("GITHUB_STEP_SUMMARY", to_step_summary(card, locale), invocation.log);
  append_to_runner_file("GITHUB_OUTPUT", to_step_outputs(card), invocation.log);
  return to_github(card, locale, random_name() + random_name());
}

bool write_reports(const Invocation& invocation,
                   const std::function<void(const std::string& format, const Sink&)>& render) {
  bool all = true;
  for (const std::string& report : invocation.shared.output.reports) {
    try {
      stream_file(report_path(report), [&](const Sink& put) { render(format_in(report), put); });
    } catch (const InputError& error) {
      invocation.log.warn(error.message());  // standard output already has its one document
      all = false;
    }
  }
  return all;
}

}  // namespace grader
