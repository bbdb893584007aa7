#include "judge/verdict.hpp"

#include <array>

#include "base/display.hpp"

namespace grader {
namespace {

struct VerdictNames {
  const char* code;
  const char* en;
  const char* ko;
};

/// In the order of Verdict.
constexpr std::array<VerdictNames, 9> verdict_names{{
    {"AC", "Accepted", "맞았습니다"},
    {"WA", "Wrong answer", "틀렸습니다"},
    {"TLE", "Time limit exceeded", "시간 초과"},
    {"MLE", "Memory limit exceeded", "메모리 초과"},
    {"OLE", "Output limit exceeded", "출력 초과"},
    {"RTE", "Runtime error", "런타임 에러"},
    {"CE", "Compile error", "컴파일 에러"},
    {"JE", "Judge error", "채점 오류"},
    {"SKIPPED", "Skipped", "건너뜀"},
}};

}  // namespace

std::string to_string(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).code;
}

Message name_of(Verdict verdict) {
  const VerdictNames& names = verdict_names.at(static_cast<std::size_t>(verdict));
  return {names.en, names.ko};
}

Verdict verdict_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::finished:
      return Verdict::ac;
    case Outcome::memory:
      return Verdict::mle;
    case Outcome::output:
    case Outcome::disk:
      return Verdict::ole;
    case Outcome::cpu:
    case Outcome::wall:
      return Verdict::tle;
    default:
      return Verdict::rte;
  }
}

Excerpt excerpt_of(const Blob& data, std::int64_t longest) {
  return {printable(shorten(data.read(0, longest + 4), longest)), data.size() <= longest};
}

}  // namespace grader
