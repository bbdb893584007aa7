#include "languages/cpp/sanitizers.hpp"

#include "embedded/cpp_assertions_h.hpp"

namespace grader::cpp {

Language with_sanitizers(Language language) {
  std::erase(language.compile, "-static");
  language.compile.insert(language.compile.end(), language.sanitize.begin(),
                          language.sanitize.end());
  language.precompiled_headers.clear();
  // The leak check needs ptrace, and a solution need not free anything.
  language.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");
  return language;
}

Language with_tracing(const Language& language) {
  Language traced = with_sanitizers(language);
  traced.precompiled_headers = language.precompiled_headers;
  traced.compile.insert(
      traced.compile.end(),
      {"-O0", "-w", "-fsanitize=bounds-strict,float-cast-overflow",
       "-fsanitize-recover=undefined,bounds-strict,float-cast-overflow",
       "-fno-sanitize=vptr,alignment,pointer-overflow,object-size", "-D_GLIBCXX_SANITIZE_VECTOR",
       "-isystem", "{folder}/grader_driver_include"});
  traced.support_files["grader_driver_include/debug/assertions.h"] = embedded::cpp_assertions_h;
  const std::string frames = "stack_trace_format=\"    at %s:%l\"";
  traced.environment.back() +=
      ":handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0:alloc_dealloc_mismatch="
      "0"
      ":allocator_may_return_null=1:quarantine_size_mb=32:" +
      frames;
  traced.environment.push_back("UBSAN_OPTIONS=print_stacktrace=1:" + frames);
  return traced;
}

std::vector<Language> tracing_languages(const Language& language, const Config& config) {
  if (language.fallback.empty()) return {with_tracing(language)};
  return {with_tracing(config.language(language.fallback)), with_tracing(language)};
}

bool sanitizers_work(const Language& sanitized, Workshop& workshop, const std::stop_token& stop) {
  const Submission sample{{{"main" + sanitized.extensions.front(), sanitized.check}}, &sanitized};
  const Build build = workshop.build(sample, std::nullopt, stop);
  const RunLimits limits = workshop.limits_for(sanitized, workshop.config().tool_limits);
  return build.program && workshop.run(*build.program, {}, Blob::of("1\n"), limits, stop).outcome ==
                              Outcome::finished;
}

}  // namespace grader::cpp
