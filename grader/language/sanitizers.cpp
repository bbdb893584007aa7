#include "language/sanitizers.hpp"

namespace grader {

Language with_sanitizers(Language language) {
  std::erase(language.compile, "-static");
  language.compile.insert(language.compile.end(), language.sanitize.begin(),
                          language.sanitize.end());
  language.precompiled_headers.clear();
  // The leak check needs ptrace, and a solution need not free anything.
  language.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");
  return language;
}

bool sanitizers_work(const Language& sanitized, Workshop& workshop, const std::stop_token& stop) {
  const Submission sample{{{"main" + sanitized.extensions.front(), sanitized.check}}, &sanitized};
  const Build build = workshop.build(workshop.plan(sample, std::nullopt, stop), stop);
  const RunLimits limits = workshop.limits_for(sanitized, workshop.config().tool_limits);
  return build.program && workshop.run(*build.program, {}, Blob::of("1\n"), limits, stop).outcome ==
                              Outcome::finished;
}

}  // namespace grader
