#pragma once

#include "judging/variants/batch.hpp"
#include "judging/variants/variables.hpp"

namespace grader::repair {

/// A source with each of many edits, one at a time, compiled together. An edited statement or
/// expression stands beside the original, and `grader_variant` chooses between them. An edit
/// outside every function needs a build of its own.
class Variants {
 public:
  /// What one build can hold, in the unit of `weight`.
  static constexpr std::size_t capacity = 50'000;
  static constexpr std::size_t own_build = capacity / 5;  ///< what an edit weighs that needs one

  /// About how many bytes the compiler must read for it.
  static std::size_t weight(const SyntaxTree& tree, const Variables& variables, const Edit& edit);

  Variants(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
           std::span<const Edit> edits, const std::stop_token& stop);

  /// Whether that edit compiled.
  bool has(std::size_t edit) const { return places_[edit].has_value(); }

  /// A job's `variant` is the index of an edit that it has.
  std::vector<JobResult> run(std::vector<Job> jobs, const std::stop_token& stop) const;

 private:
  struct Place {
    std::size_t program;
    std::size_t number;
  };

  void add(std::optional<Program> program, const std::vector<std::size_t>& edits);

  TestSet& tests_;
  std::vector<Program> programs_;
  std::vector<std::optional<Place>> places_;
};

}  // namespace grader::repair
