#include "support/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <mutex>
#include <set>

#include "support/base/display.hpp"
#include "support/base/files.hpp"

namespace grader {

struct Log::State {
  spdlog::logger logger{"grader", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  Locale locale = Locale::en;
  std::mutex mutex;
  std::set<std::string> said;
};

Log::Log(Locale locale, bool verbose) : state_(std::make_unique<State>()) {
  state_->locale = locale;
  state_->logger.set_level(verbose ? spdlog::level::debug : spdlog::level::warn);
  // On a terminal a log line takes the place of the progress line, which is then drawn again.
  const bool terminal = isatty(STDERR_FILENO) == 1 && environment("TERM") != "dumb";
  state_->logger.set_pattern(std::string(terminal ? "\r\x1b[K" : "") +
                             (verbose ? "[%T.%e] %v" : "grader: %v"));
}

Log::~Log() = default;

void Log::warn(const Message& message) const {
  const std::lock_guard lock(state_->mutex);
  if (!state_->said.insert(message.en).second) return;
  const std::string line = printable_in_log(tr("warning: {}", message).in(state_->locale));
  state_->logger.log(spdlog::level::warn, spdlog::string_view_t(line));
}

void Log::tell(const Message& message) const {
  const std::string line = printable_line(message.in(state_->locale));
  state_->logger.log(spdlog::level::warn, spdlog::string_view_t(line));
}

void Log::trace(const std::string& text) const {
  if (!state_->logger.should_log(spdlog::level::debug)) return;
  state_->logger.log(spdlog::level::debug, spdlog::string_view_t(printable_in_log(text)));
}

}  // namespace grader
