#pragma once

// What `explain` adds to a Result. All text but an input is safe to print.

#include "judging/judge/verdict.hpp"
#include "problems/input/shrinking/picture.hpp"
#include "support/base/error.hpp"
#include "support/base/units.hpp"

namespace grader {

/// A valid input on which the program failed, and failed again.
struct Counterexample {
  std::string input;  ///< whole
  Excerpt expected;
  Excerpt actual;
  Verdict verdict = Verdict::wa;
  Message message;
  std::string errors;  ///< the program's standard error
  bool interactive = false;
  bool checked = false;  ///< by a program, so `expected` is only one right answer
  std::vector<input::Picture> pictures{};
  std::string rerun{};    ///< a command, once the input has been saved
  bool inferred = false;  ///< only an inferred description says that the input is valid
};

/// A fault that was seen in a program, and that does not count towards its verdict.
struct Warning {
  Message message;
  std::string file{};  ///< empty if it has no known place
  int line = 0;
  std::optional<Counterexample> example{};  ///< the input that shows it

  /// The message, after its place.
  Message text() const {
    return verbatim(file.empty() ? "" : FilePlace{file, line}.text() + ": ") + message;
  }
};

/// An uncaught exception, or undefined behaviour.
struct Crash {
  std::string kind;  ///< such as `index out of bounds`, or an exception's class
  Message message;
  std::string file{};
  int line = 0;
  std::string source{};  ///< that line
  bool is_exception = false;
};

/// How time or memory rises with the size of the input.
struct Growth {
  struct Point {
    std::int64_t size = 0;
    Duration time{};
    Bytes memory;
    bool finished = true;
  };

  bool of_memory = false;
  Message variable;
  std::vector<Point> points;
  std::optional<int> exponent{};  ///< empty if no power fits
  std::optional<int> reference_exponent{};
  Message message{};
};

struct Explanation {
  std::optional<Counterexample> counterexample;
  std::optional<Crash> crash;
  std::optional<Growth> growth;
  std::vector<Message> notes;
  int inputs_tried = 0;
  Duration time{};
  Duration budget{};
  bool complete = true;  ///< the budget did not cut it short
};

}  // namespace grader
