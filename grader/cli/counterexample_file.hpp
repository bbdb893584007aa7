#pragma once

#include "cli/invocation.hpp"

namespace grader {

/// As counterexample.in, or under the first such name that is free or holds the same already. Where
/// the working folder will not do, the file goes among the temporary ones. Empty if that fails too.
std::optional<fs::path> save_input(const std::string& input);

/// What the command that reruns a counterexample repeats of the one that found it.
struct RerunFlags {
  const std::string& problem;
  const SourceFlags& sources;
  const LimitFlags& limits;
  const std::string& file_io;
  const SettingsFlags& settings;
};

/// Saves its input in that way, and sets the command that reruns it.
void save_counterexample(Counterexample& found, const Problem& problem, const RerunFlags& flags);

}  // namespace grader
