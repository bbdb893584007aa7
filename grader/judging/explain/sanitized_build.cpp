#include "judging/explain/sanitized_build.hpp"

#include "judging/judge/output_judge.hpp"
#include "languages/cpp/sanitizers.hpp"
#include "languages/family.hpp"

namespace grader {

bool SanitizedBuild::build_as(const Language& language, bool spread, const std::stop_token& stop) {
  Submission source = submission_;
  source.language = &language;
  spreads_.clear();
  for (SourceFile& file : source.files) {
    file.text = spreads_.emplace_back(file.text, syntax_of(language), spread).text;
  }
  Workshop& workshop = tests_.workshop();
  program_ = workshop.build(source, tests_.problem().signature(), stop).program;
  return program_.has_value();
}

void SanitizedBuild::build(const std::stop_token& stop) {
  languages_ = cpp::tracing_languages(*submission_.language, tests_.workshop().config());
  for (const Language& language : languages_) {
    if (build_as(language, true, stop)) return;
  }
  build_as(languages_.back(), false, stop);
}

void SanitizedBuild::prepare() {
  if (begun_ || submission_.language->sanitize.empty()) return;
  begun_ = true;
  builder_ = std::jthread([this](const std::stop_token& stop) {
    try {
      build(stop);
    } catch (const std::exception&) {
      program_.reset();
    }
  });
}

std::optional<Crash> SanitizedBuild::crash_for(const Report& report) const {
  const std::string folder = submission_.make ? "/out/" : "/program/";
  std::vector<Place> stack;
  const SplitSource::Line* innermost = nullptr;
  for (const Report::Frame& frame : report.stack) {
    for (std::size_t i = 0; i < spreads_.size(); ++i) {
      const SourceFile& file = submission_.files[i];
      const std::vector<SplitSource::Line>& lines = spreads_[i].lines;
      const bool own = frame.file == file.name || frame.file.ends_with(folder + file.name);
      if (!own || frame.line < 1 || frame.line > std::ssize(lines)) continue;
      if (!file.provided) stack.push_back({&file, lines[frame.line - 1].original});
      if (innermost == nullptr) innermost = &lines[frame.line - 1];
    }
  }
  if (stack.empty()) return std::nullopt;
  return placed(report.described(*innermost), to_blame(stack, report.is_stack_overflow()));
}

/// Sanitizers take several times the memory, and their frames several times the stack. So a stack
/// that did not overflow gets more room, and one that did gets less, to be done with it sooner.
RunLimits SanitizedBuild::limits_after(Outcome outcome, Duration time) const {
  RunLimits limits = tests_.submission_limits(*submission_.language);
  limits.stack = outcome == Outcome::stack_overflow ? std::min(limits.memory, mebibytes(64))
                                                    : limits.memory + limits.memory;
  limits.memory = Bytes{3 * limits.memory.count} + mebibytes(256);
  limits.cpu = time;
  limits.wall = apply(tests_.workshop().config().wall, time);
  return limits;
}

RunResult SanitizedBuild::run(const TestData& data, const RunLimits& limits,
                              const std::stop_token& stop) const {
  return tests_.problem().is_interactive()
             ? OutputJudge(tests_).converse(*program_, data, {limits}, stop)
             : run_on(tests_, *program_, data, limits, {}, stop);
}

std::optional<Crash> SanitizedBuild::crash_in(const RunResult& result, Outcome outcome) const {
  std::vector<Report> reports = reports_in(result.errors);
  for (Report& report : reports) report.stack_was_full = outcome == Outcome::stack_overflow;
  if (outcome == Outcome::finished) {
    std::erase_if(reports, std::mem_fn(&Report::is_stack_overflow));
  } else {
    std::stable_partition(reports.begin(), reports.end(), std::not_fn(&Report::is_mild));
  }
  for (const Report& report : reports) {
    if (auto crash = crash_for(report)) return crash;
  }
  return std::nullopt;
}

bool SanitizedBuild::wait(const std::stop_token& stop) {
  prepare();
  if (builder_.joinable()) {
    std::stop_source building = builder_.get_stop_source();
    const std::stop_callback with_caller(stop, [&] { building.request_stop(); });
    builder_.join();
  }
  if (stop.stop_requested()) throw Cancelled();
  return program_.has_value();
}

std::optional<Crash> SanitizedBuild::examine(const TestData& data, Outcome outcome, Duration time,
                                             const std::stop_token& stop) {
  if (!wait(stop)) return std::nullopt;
  RunLimits limits = limits_after(outcome, time);
  const RunResult result = run(data, limits, stop);
  if (auto crash = crash_in(result, outcome)) return crash;
  if (outcome != Outcome::failed || result.outcome == Outcome::wall) return std::nullopt;
  // A local array that was too large for the real stack may have fitted the roomier one.
  limits.stack = tests_.submission_limits(*submission_.language).memory;
  return crash_in(run(data, limits, stop), outcome);
}

}  // namespace grader
