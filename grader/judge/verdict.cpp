#include "judge/verdict.hpp"

#include <map>

#include "base/display.hpp"

namespace grader {

Message name_of(Verdict verdict) {
  static const std::map<Verdict, Message> words{
      {Verdict::ac, tr("Accepted", "맞았습니다")},
      {Verdict::wa, tr("Wrong answer", "틀렸습니다")},
      {Verdict::tle, tr("Time limit exceeded", "시간 초과")},
      {Verdict::mle, tr("Memory limit exceeded", "메모리 초과")},
      {Verdict::ole, tr("Output limit exceeded", "출력 초과")},
      {Verdict::rte, tr("Runtime error", "런타임 에러")},
      {Verdict::ce, tr("Compile error", "컴파일 에러")},
      {Verdict::je, tr("Judge error", "채점 오류")},
      {Verdict::skipped, tr("Skipped", "건너뜀")}};
  return words.at(verdict);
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
