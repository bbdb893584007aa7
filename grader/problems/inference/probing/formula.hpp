#pragma once

#include "problems/inference/probing/fold.hpp"

namespace grader::probing {

/// A field's value, the length of its text, or the number of the round that starts with it.
struct Variable {
  enum class Kind { round, value, length };

  std::size_t field = 0;
  Kind kind = Kind::value;

  auto operator<=>(const Variable&) const = default;
  std::string name(const Draft& draft) const;
};

using Variables = std::vector<Variable>;

/// Those that an expression may use just after that field, the nearest first.
Variables variables_after(const Draft& draft, std::size_t field, bool with_itself);

/// The reads of each field in folded traces.
class History {
 public:
  explicit History(const Exploration& exploration, const Draft& draft);

  const Exploration& exploration() const { return exploration_; }
  const std::vector<std::size_t>& positions(std::size_t trace, std::size_t field) const;

  /// From the last read of it before that position, if there is one and it is a number.
  std::optional<Wide> value(Variable variable, std::size_t trace, std::size_t position) const;

 private:
  /// The position of the read that starts it, and its number.
  using Round = std::pair<std::size_t, Wide>;

  void note_rounds(std::size_t trace, std::size_t repeat, const Draft& draft);

  const Exploration& exploration_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Round>> rounds_;  ///< as below
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>>
      positions_;  ///< by trace and field
};

struct Formula {
  std::string text;
  Variables variables{};
};

/// The simplest of the usual formulas that gives every sighting: a constant, `n-1`, `n*(n-1)/2`,
/// `min(1000, n*m)` and the like.
std::optional<Formula> fit(const Sightings& sightings, const Variables& variables,
                           const History& history, const Draft& draft);

/// At most `count` of each trace, evenly spread.
Sightings thinned(const Sightings& sightings, std::size_t count);

}  // namespace grader::probing
