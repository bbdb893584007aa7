#pragma once

#include "judging/explain/budget.hpp"
#include "judging/repair/examples.hpp"

namespace grader::repair {

/// Judges changed sources as submissions are judged: by the real compiler, and outside the harness.
class Confirmer {
 public:
  Confirmer(const Subject& subject, Examples& examples, const Budget& budget, int jobs)
      : subject_(subject), examples_(examples), budget_(budget), jobs_(jobs) {}

  /// Whether it passes every test, those examples, and fresh inputs of every size that the search
  /// has not seen. If so, it returns how many of those there were.
  std::optional<int> confirm(const std::string& text, const std::vector<const Example*>& examples,
                             const std::stop_token& stop) const;

 private:
  const Subject& subject_;
  Examples& examples_;
  const Budget& budget_;
  int jobs_;
};

}  // namespace grader::repair
