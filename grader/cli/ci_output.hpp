#pragma once

#include "cli/invocation.hpp"
#include "reports/ci.hpp"

namespace grader {

/// Whether `junit`, `github`, `gradescope` or `classroom50` is asked for, in any way.
bool reports_to_ci(const OutputFlags& output);

fs::path report_path(const std::string& report);

/// For `github`, it also adds to the files that a runner names for the step's summary and outputs.
/// For `classroom50`, it also writes release-body.md in the working folder.
std::string ci_report(const std::string& format, const Scorecard& card,
                      const Invocation& invocation);

/// Writes each `--report` with what `render` passes on for its format. Warns of any that cannot be
/// written, and returns whether all were.
bool write_reports(const Invocation& invocation,
                   const std::function<void(const std::string& format, const Sink&)>& render);

}  // namespace grader
