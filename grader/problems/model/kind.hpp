#pragma once

// How a submission meets a problem's tests.

#include <variant>

#include "languages/signature.hpp"
#include "problems/model/tool.hpp"
#include "problems/model/unit_tests.hpp"
#include "support/base/record_names.hpp"

namespace grader {

/// A program that decides whether an output is right, or that talks with the submission.
struct Checker {
  enum class Protocol { icpc, testlib };

  Tool tool;
  Protocol protocol = Protocol::icpc;
};

inline NameTable<Checker::Protocol> name_table(Checker::Protocol) {
  return {{Checker::Protocol::icpc, "icpc"}, {Checker::Protocol::testlib, "testlib"}};
}

/// The submission is a whole program, which reads an input and writes an output.
struct BatchProblem {};

/// The submission is a function, which a driver calls with each input's values.
struct FunctionProblem {
  Signature signature;
};

/// The submission talks with a program of the problem's, which alone reads the input.
struct InteractiveProblem {
  Checker interactor;
  bool answers_are_logs = false;  ///< of the interactor, from its talk with the reference
};

using ProblemKind = std::variant<BatchProblem, FunctionProblem, InteractiveProblem, UnitTestProblem,
                                 TestWritingProblem>;

}  // namespace grader
