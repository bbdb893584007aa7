#pragma once

// The flags of `judge` and `stress`, and the problem that they name.

#include "cli/invocation.hpp"

namespace grader {

struct JudgeFlags {
  std::string problem;
  SourceFlags sources;
  LimitFlags limits;
  JudgingFlags judging;
  std::string input;
  std::string time;  ///< for the explanation, or for the search of `stress`
  std::string hints;
  std::string brute_force;
  std::string generator;
  std::optional<fs::path> trusted_source;  ///< empty if nothing beside the submission may be used
  bool samples = false;
  bool all = false;
  bool watch = false;
  bool no_explain = false;
  bool stress = false;

  void declare(Parser& parser) {
    parser.flag("--samples", samples, tr("Only the samples"));
    parser.option("--input", "FILE", input, tr("Only this input of your own"));
    parser.flag("--all", all, tr("Go on after the first failure"));
    parser.flag("--watch", watch, tr("Judge again on every save"));
    parser.flag("--no-explain", no_explain, tr("Do not explain a rejection"));
    parser.option("--explain-time", "TIME", time, tr("The most to spend on that; by default 10s"));
    declare_submission(parser, "[PROBLEM] FILE…");
  }

  void declare_submission(Parser& parser, const char* usage) {
    declare_problem(parser, problem);
    judging.declare(parser);
    parser.choice("--hints", {"none", "line", "fix"}, hints,
                  tr("Show the wrong line, or also a change that passes"));
    sources.declare(parser);
    limits.declare(parser);
    declare_sandbox(parser);
    parser.require(usage, [this] {
      const bool is_path = is_folder(problem) || fs::path(problem).has_extension();
      return !problem.empty() && (is_path || !sources.files.empty());
    });
  }
};

struct StressFlags {
  JudgeFlags judge;

  void declare(Parser& parser) {
    judge.stress = true;
    parser.option("--time", "TIME", judge.time, tr("How long to search; by default 30s"));
    parser.option("--brute", "FILE", judge.brute_force,
                  tr("A slow but sure solution to compare with"));
    parser.option("--gen", "FILE", judge.generator, tr("A program that prints a random input"));
    judge.declare_submission(parser, "[PROBLEM] FILE… [--brute FILE] [--gen FILE] [--time TIME]");
  }
};

/// If every operand is a source, or the only one is a folder, none is the problem.
JudgeFlags with_operands_sorted(JudgeFlags flags, const Invocation& invocation);

/// Fills in `flags.trusted_source`, and `flags.problem` if the user left it to be found. What is
/// printed in CI goes to a student, so unless told otherwise it keeps the tests hidden.
OpenProblem open_for_judging(JudgeFlags& flags, const Invocation& invocation);

/// Throws InputError unless the problem lets a report tell of new inputs.
void require_revealed_inputs(const Problem& problem);

/// Makes the user's file the only sample. The other tests stay, since they may have to stay hidden.
void take_own_input(Problem& problem, const std::string& file, const Invocation& invocation,
                    Workshop& workshop);

}  // namespace grader
