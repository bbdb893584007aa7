#pragma once

#include "judging/explain/spread.hpp"
#include "judging/judge/explanation.hpp"

namespace grader {

/// One thing that a program built `with_tracing` reported.
struct Report {
  struct Frame {
    std::string_view file;
    int line = 0;
  };

  std::string_view text;  ///< all of it, with what the library said as it aborted
  std::vector<Frame> stack;
  bool stack_was_full = false;  ///< as measured in the run without sanitizers

  /// Arithmetic that is undefined, but seldom ends a program.
  bool is_mild() const;
  bool is_stack_overflow() const;

  /// In plain words, without a place. `at` is the line of the innermost frame that is the author's.
  Crash described(const SplitSource::Line& at) const;
};

std::vector<Report> reports_in(std::string_view errors);

}  // namespace grader
