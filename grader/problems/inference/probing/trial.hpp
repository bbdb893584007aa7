#pragma once

#include "problems/inference/probing/draft.hpp"
#include "problems/inference/probing/probe.hpp"
#include "problems/input/generation/style.hpp"

namespace grader::probing {

using Described = std::shared_ptr<const input::Description>;

/// A generated input, and what the validator made of it.
struct Sample {
  std::string text;
  Trace trace;

  std::ptrdiff_t words() const { return std::ranges::count_if(text, is_space); }
};

inline input::Style largest_style(std::uint64_t seed,
                                  input::Pattern pattern = input::Pattern::random) {
  return {"largest", seed, input::unlimited_scale, pattern, 0};
}

/// Tries drafts on the known inputs and on the validator.
class Trial {
 public:
  /// Keeps those of `inputs` that the validator accepts.
  Trial(Probe& probe, const Strings& inputs);

  const Strings& known() const { return known_; }

  void check_time() const { probe_.check_time(); }

  /// Null if it is no valid description.
  static Described parse(const Draft& draft);

  /// Empty if the change makes no sense here.
  static std::optional<Draft> changed(Draft draft, const Change& change);

  static bool fits(const input::Description& description, std::string_view text);

  /// Whether it is a valid description that accepts every known input.
  bool accepts_known(const Draft& draft) const;

  /// A rule that is only being tried is not worth a long search for an input.
  enum class Search { thorough, brief };

  /// Empty if the description is null, or the search finds no input.
  std::optional<Sample> sample(const Described& description, const input::Style& style,
                               Search search);

 private:
  Probe& probe_;
  Strings known_;
};

}  // namespace grader::probing
