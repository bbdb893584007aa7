#include "languages/ending.hpp"

#include <csignal>
#include <cstring>

#include "languages/family.hpp"

namespace grader {
namespace {

Message describe_signal(int number) {
  switch (number) {
    case SIGSEGV:
    case SIGBUS:
      return tr("invalid memory access (SIG{})", sigabbrev_np(number));
    case SIGFPE:
      return tr("arithmetic fault, such as division by zero (SIGFPE)");
    case SIGABRT:
      return tr("aborted by a failed assertion or an uncaught exception (SIGABRT)");
    case SIGSYS:
      return tr("forbidden system call through the 32-bit or x32 entry (SIGSYS)");
    default:
      const char* name = sigabbrev_np(number);
      return tr("killed by signal {}",
                name != nullptr ? std::string("SIG") + name : std::to_string(number));
  }
}

Message describe(Outcome outcome, const Usage& usage, const RunLimits& limits) {
  switch (outcome) {
    case Outcome::finished:
      return {};
    case Outcome::memory:
      return tr("used more than {} of memory", to_string(limits.memory));
    case Outcome::output:
      return tr("printed more than {}", to_string(limits.output));
    case Outcome::cpu:
      return tr("used more than {} of CPU time", to_string(limits.cpu));
    case Outcome::wall:
      return tr("still asleep or waiting after {}", to_string(limits.wall));
    case Outcome::tasks:
      return tr("started more than {} processes and threads", limits.tasks);
    case Outcome::disk:
      return tr("wrote more than {} of files", to_string(limits.disk));
    case Outcome::stack_overflow:
      if (usage.signal == SIGSEGV) {
        return tr(
            "invalid memory access at the end of the stack (SIGSEGV): either a stack overflow from "
            "deep or endless recursion, or a loop that writes far outside a local array");
      }
      return tr("stack overflow: the recursion is too deep or never ends");
    case Outcome::failed:
      break;
  }
  if (usage.signal != 0) return describe_signal(usage.signal);
  if (usage.exit_code == 0) return tr("an exception ended one of its threads");
  return tr("exited with code {}", usage.exit_code);
}

}  // namespace

Message oversized_globals(Bytes limit) {
  return tr("its global arrays are far larger than the limit of {}", to_string(limit));
}

Ending ending_of(const RunResult& result, const Program& program, const RunLimits& limits) {
  const Language& language = *program.recipe.language;
  Outcome outcome = result.outcome;
  if (outcome != Outcome::finished &&
      contains_any(result.errors, family_of(language).hints.slow_overflow))
    outcome = Outcome::stack_overflow;
  if (outcome == Outcome::failed) {
    if (contains_any(result.errors, language.stack_overflow)) {
      outcome = Outcome::stack_overflow;
    } else if (contains_any(result.errors, language.out_of_memory) ||
               is_refused(result.usage.largest_request, limits.memory)) {
      return {Outcome::memory,
              tr("asked for more memory than the limit of {} allows", to_string(limits.memory))};
    } else if (result.usage.signal == SIGSEGV && program.too_large_to_load(limits.memory)) {
      return {Outcome::memory, oversized_globals(limits.memory)};
    }
  }
  return {outcome, describe(outcome, result.usage, limits)};
}

}  // namespace grader
