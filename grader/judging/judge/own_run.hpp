#pragma once

#include "judging/judge/verdict.hpp"
#include "problems/testset/test_set.hpp"

namespace grader {

/// One run on the user's own input.
struct RunView {
  std::string language;
  std::string sandbox;
  std::string cgroups;
  Verdict verdict = Verdict::ac;  ///< AC if it ran to its end
  Message message;
  Usage usage;
  std::string compile_output;
  std::vector<Message> notes;
  std::string output;   ///< standard output, or what the function returned
  std::string printed;  ///< what a function printed
  std::string errors;
  std::optional<bool> is_right{};  ///< if the output was compared with an expected one
};

/// Compiles the submission, and then runs it on what `input` gives, under the problem's limits. The
/// user speaks in an interactor's place. A fault of the judge is a JE.
RunView run_on_own_input(Problem problem, const Submission& submission, bool strict,
                         const std::function<Blob()>& input, Workshop& workshop,
                         const std::stop_token& stop);

}  // namespace grader
