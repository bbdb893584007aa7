#pragma once

#include "judging/repair/fix_search.hpp"

namespace grader::repair {

/// Where a failing run's output first goes wrong.
struct WrongOutput {
  std::size_t offset = 0;
  const SyntaxNode* statement =
      nullptr;           ///< that printed it, or that printed last if it is missing
  bool is_text = false;  ///< so the statement itself is wrong, and not its values
};

WrongOutput wrong_output(const Probe& probe, const Observation& observation);

/// Weighs the evidence against each line.
class Suspects {
 public:
  explicit Suspects(const SourceFile& file) : file_(file) {}

  void add_coverage(const Probe& probe);
  void add_crash(const Crash& crash);
  void add_output(const WrongOutput& wrong);
  void add_changes(const std::deque<Version>& versions);

  /// A changed source that passes every example, of which there are that many.
  void add_passing(const std::string& text, std::size_t examples);

  /// The first three of those with enough against them.
  std::vector<Suspect> ranked() const;

 private:
  struct Evidence {
    double weight = 0;
    Message reason;
  };

  void add(int line, const char* kind, double weight, const Message& reason);

  const SourceFile& file_;
  std::map<int, std::map<std::string, Evidence>> lines_;  ///< the strongest of each kind
};

}  // namespace grader::repair
