#include "judging/judge/verdict.hpp"

#include <map>

#include "support/base/display.hpp"

namespace grader {

Message name_of(Verdict verdict) {
  static const std::map<Verdict, Message> words{{Verdict::ac, tr("Accepted")},
                                                {Verdict::wa, tr("Wrong answer")},
                                                {Verdict::tle, tr("Time limit exceeded")},
                                                {Verdict::mle, tr("Memory limit exceeded")},
                                                {Verdict::ole, tr("Output limit exceeded")},
                                                {Verdict::rte, tr("Runtime error")},
                                                {Verdict::ce, tr("Compile error")},
                                                {Verdict::je, tr("Judge error")},
                                                {Verdict::skipped, tr("Skipped")}};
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
