#pragma once

#include <map>
#include <optional>

#include "gen/random.hpp"
#include "problems/input/description/alphabet.hpp"

namespace grader::input {

using Letters = std::vector<std::int64_t>;

/// Every length that something can have is among these, but it may not have them all.
struct Lengths {
  static constexpr std::int64_t endless = 1'000'000'000;

  std::int64_t least = 0;
  std::int64_t most = 0;
  std::int64_t step = 0;  ///< they differ by multiples of this

  bool operator==(const Lengths&) const = default;
  bool allows(std::int64_t length) const;
  Lengths operator+(const Lengths& next) const;
  Lengths repeated(std::int64_t fewest, std::int64_t most_times) const;
};

/// A regular expression, with named rules that may use each other.
class Grammar {
 public:
  struct Symbol {
    enum class Kind { letter, sequence, choice, repeat, rule };

    Kind kind;
    std::vector<std::size_t> parts{};  ///< positions among the symbols
    Letters letters{};                 ///< sorted
    std::int64_t fewest = 0;           ///< times, of a repeat
    std::int64_t most = 0;
    Lengths lengths{Lengths::endless};
    std::size_t shortest = 0;  ///< the part of a choice that is sure to end
  };

  /// Unless `spaces`, classes such as `.` lose the space. Throws InputError.
  Grammar(std::string pattern, std::map<std::string, std::string> rules, bool spaces);

  const std::string& pattern() const { return pattern_; }
  const std::map<std::string, std::string>& rules() const { return rules_; }

  /// The rules come first, and the first of them is the whole pattern.
  const std::vector<Symbol>& symbols() const { return symbols_; }
  const Lengths& lengths() const { return symbols_.front().lengths; }

  Alphabet alphabet() const;

  /// Whether it only asks for some number of letters from one class.
  bool is_plain() const;

  /// How many letters at the start of `text` can begin a match, or nothing if it all matches.
  /// Throws InputError if finding out takes far more steps than there are letters.
  std::optional<std::size_t> mismatch(const Letters& text) const;

  /// Each pick is below this, and says where in its class a letter lies.
  static constexpr std::int64_t pick_range = 1 << 20;

  /// A match with about as many letters as there are `picks`, and nearly always just as many.
  /// `greed` is the percentage with which a repeat goes on. Empty if it lost its way.
  std::optional<Letters> spell(const Letters& picks, int greed, gen::Random& random) const;

 private:
  /// It takes a letter or a rule and goes on to `next`. Without a symbol, it leads to `other` too.
  struct State {
    int symbol = -1;
    int next = 0;
    int other = 0;
  };
  class Matcher;

  void measure();
  int compile(std::size_t index, int next, std::int64_t& parts_left);

  std::string pattern_;
  std::map<std::string, std::string> rules_;
  std::vector<Symbol> symbols_;
  std::vector<State> states_{1};  ///< every rule ends in the first
  std::vector<int> entries_;      ///< the state in which each rule starts
};

/// The symbols of a Grammar, not yet measured. Throws InputError.
std::vector<Grammar::Symbol> parse_patterns(const std::string& pattern,
                                            const std::map<std::string, std::string>& rules,
                                            bool spaces);

}  // namespace grader::input
