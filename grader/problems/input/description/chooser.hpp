#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// One attempt at an input led nowhere. Another may do better.
struct DeadEnd {
  Message why;
};

/// Picks each variable so that the later ones can still meet every requirement, as far as interval
/// arithmetic can tell.
class Chooser {
 public:
  /// The description must outlive it.
  explicit Chooser(const Description& description);

  /// Makes room for a variable to be at one of its ends.
  void aim_at(std::optional<Bound> bound) { aim_ = bound; }

  /// Sets the variable to the workable value that is nearest to `target`. Throws DeadEnd.
  std::int64_t choose(VariableIndex slot, std::int64_t target);

  void set(VariableIndex slot, std::int64_t value);
  Span span(VariableIndex slot) const { return span_of(description_.variables[slot], scope_); }
  const Scope& scope() const { return scope_; }

 private:
  /// What depends on one variable.
  struct Outlook {
    std::vector<const Requirement*> requirements;
    std::vector<VariableIndex> later;  ///< the variables after it that those need
  };

  bool may_work(VariableIndex slot, Span span);
  std::optional<std::int64_t> first_workable(VariableIndex slot, Span span, bool from_below);

  const Description& description_;
  std::vector<Outlook> outlooks_;
  Scope scope_;
  std::optional<Bound> aim_;
  const Requirement* obstacle_ = nullptr;
  int steps_left_ = 0;
};

/// Throws InputError, naming the requirement, if some variable can be shown to have no value, or a
/// distinct repeat too few rounds.
void refuse_unsatisfiable(const Description& description);

}  // namespace grader::input
