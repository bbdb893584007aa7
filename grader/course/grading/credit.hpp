#pragma once

// What `whitespace` and `attempt: best-subtasks` need to know of a result. It depends on no rule of
// an assignment, so a server can store it.

#include "judging/judge/result.hpp"
#include "problems/model/problem.hpp"
#include "support/base/record.hpp"

namespace grader {

struct Credit {
  /// The result, had the tests passed that are wrong only in their whitespace.
  struct Lenient {
    Verdict verdict = Verdict::wa;
    double score = 0;
    std::uint32_t passed = 0;
    std::vector<double> parts{};
  };

  /// The score of each subtask or unit test. Empty unless the whole score is their sum.
  std::vector<double> parts{};
  std::optional<Lenient> lenient{};  ///< empty if there is no such test
};

Credit credit_of(const Result& result, const Problem& problem);

void map_fields(Of<Credit::Lenient> auto& v, auto map) {
  map(v, Field{"verdict", v.verdict}, Field{"score", v.score}, Field{"passed", v.passed},
      Field{"parts", v.parts});
}

void map_fields(Of<Credit> auto& v, auto map) {
  map(v, Field{"parts", v.parts}, Field{"lenient", v.lenient});
}

}  // namespace grader
