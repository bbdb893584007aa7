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
      return tr("invalid memory access (SIG{})", "잘못된 메모리 접근 (SIG{})",
                sigabbrev_np(number));
    case SIGFPE:
      return tr("arithmetic fault, such as division by zero (SIGFPE)",
                "0으로 나누기 등의 산술 오류 (SIGFPE)");
    case SIGABRT:
      return tr("aborted by a failed assertion or an uncaught exception (SIGABRT)",
                "assert 실패 또는 잡히지 않은 예외로 중단됨 (SIGABRT)");
    case SIGSYS:
      return tr("forbidden system call through the 32-bit or x32 entry (SIGSYS)",
                "32비트 또는 x32 방식의 금지된 시스템 호출 (SIGSYS)");
    default:
      const char* name = sigabbrev_np(number);
      return tr("killed by signal {}", "시그널 {}(으)로 종료됨",
                name != nullptr ? std::string("SIG") + name : std::to_string(number));
  }
}

Message describe(Outcome outcome, const Usage& usage, const RunLimits& limits) {
  switch (outcome) {
    case Outcome::finished:
      return {};
    case Outcome::memory:
      return tr("used more than {} of memory", "메모리를 {}보다 많이 사용함",
                to_string(limits.memory));
    case Outcome::output:
      return tr("printed more than {}", "{}보다 많이 출력함", to_string(limits.output));
    case Outcome::cpu:
      return tr("used more than {} of CPU time", "CPU 시간을 {}보다 많이 사용함",
                to_string(limits.cpu));
    case Outcome::wall:
      return tr("still asleep or waiting after {}", "{}이(가) 지나도록 잠들어 있거나 대기 중",
                to_string(limits.wall));
    case Outcome::tasks:
      return tr("started more than {} processes and threads",
                "프로세스와 스레드를 {}개보다 많이 만듦", limits.tasks);
    case Outcome::disk:
      return tr("wrote more than {} of files", "파일을 {}보다 많이 씀", to_string(limits.disk));
    case Outcome::stack_overflow:
      if (usage.signal == SIGSEGV) {
        return tr(
            "invalid memory access at the end of the stack (SIGSEGV): either a stack overflow from "
            "deep or endless recursion, or a loop that writes far outside a local array",
            "스택 끝에서 잘못된 메모리 접근 (SIGSEGV): 너무 깊거나 끝나지 않는 재귀로 인한 스택 "
            "오버플로이거나, 반복문이 지역 배열을 한참 벗어나 씀");
      }
      return tr("stack overflow: the recursion is too deep or never ends",
                "스택 오버플로: 재귀가 너무 깊거나 끝나지 않음");
    case Outcome::failed:
      break;
  }
  if (usage.signal != 0) return describe_signal(usage.signal);
  if (usage.exit_code == 0)
    return tr("an exception ended one of its threads", "스레드 하나가 예외로 종료됨");
  return tr("exited with code {}", "종료 코드 {}", usage.exit_code);
}

}  // namespace

Message oversized_globals(Bytes limit) {
  return tr("its global arrays are far larger than the limit of {}",
            "전역 배열이 메모리 제한({})보다 훨씬 큼", to_string(limit));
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
              tr("asked for more memory than the limit of {} allows",
                 "메모리 제한({})보다 많은 메모리를 요청함", to_string(limits.memory))};
    } else if (result.usage.signal == SIGSEGV && program.too_large_to_load(limits.memory)) {
      return {Outcome::memory, oversized_globals(limits.memory)};
    }
  }
  return {outcome, describe(outcome, result.usage, limits)};
}

}  // namespace grader
