#pragma once

#include "judging/judge/result.hpp"
#include "languages/workshop.hpp"
#include "problems/model/problem.hpp"

namespace grader {

class BruteForce;

/// How a search differs from one among the inputs that the problem's author vouches for.
struct SearchRules {
  enum class Inputs {
    fresh,   ///< and whatever they shrink to
    shrunk,  ///< only what `start` shrinks to
    start_only,
  };

  BruteForce* brute_force = nullptr;  ///< answers new inputs in the reference's place
  bool seeks_crashes = false;         ///< it takes place even if nothing can answer them
  bool is_inferred = false;           ///< the description is, so its inputs get less patience
  bool knows_sizes = true;            ///< otherwise no claim is made about time or memory
  bool names_slips = false;  ///< of logic. Such a note is a hint, so a class does not get it
  Inputs inputs = Inputs::fresh;
  std::size_t most_bytes = SIZE_MAX;                 ///< of a fresh input
  std::function<bool(const std::string&)> admits{};  ///< narrows the description
  std::optional<std::string> start{};  ///< an input on which an accepted program is known to fail

  bool makes_inputs() const { return inputs == Inputs::fresh; }
};

struct ExplainOptions {
  Duration budget{};
  int jobs = 1;
  bool stress = false;  ///< search for any failure, even of a program that was accepted
  std::function<void(const Message&)> progress = [](const Message& /*step*/) {};
  SearchRules rules{};
};

/// A submission as `judge` built it.
struct BuiltSubmission {
  Submission source;
  Program program;
};

/// Throws JudgeError if it does not compile after all.
BuiltSubmission build_as_judged(const Problem& problem, const Submission& submission,
                                const Result& result, Workshop& workshop,
                                const std::stop_token& stop);

/// Says why `judge` gave this result, as far as the problem reveals it, and ends within about the
/// budget. Empty if there is nothing to explain. What fails on the way leaves a shorter
/// explanation: it throws only Cancelled.
std::optional<Explanation> explain(const Problem& problem, const Submission& submission,
                                   const Result& result, const ExplainOptions& options,
                                   Workshop& workshop, const std::stop_token& stop);

}  // namespace grader
