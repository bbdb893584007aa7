#pragma once

#include "cli/commands.hpp"
#include "report/ci.hpp"

namespace grader {

/// Whether it is `junit`, `github`, `gradescope` or `classroom50`.
bool is_ci_format(const std::string& format);

/// The one for standard output, and then those of `--report`.
Strings formats_asked(const Options& options);

fs::path report_path(const std::string& report);

/// For `github`, it also adds to the files that a runner names for the step's summary and outputs.
std::string ci_report(const std::string& format, const Scorecard& card,
                      const Invocation& invocation);

/// Writes each `--report` with what `render` passes on for its format. Warns of any that cannot be
/// written, and returns whether all were.
bool write_reports(const Invocation& invocation,
                   const std::function<void(const std::string& format, const Sink&)>& render);

}  // namespace grader
