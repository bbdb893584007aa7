#include "problems/input/description/grammar.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "problems/input/description/expression.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

using Symbol = Grammar::Symbol;

constexpr std::int64_t most_parts = 2'500'000;

/// From what is known so far of its parts. Notes which part of a choice is the shortest.
Lengths lengths_of(Symbol& symbol, const std::vector<Symbol>& symbols) {
  if (symbol.kind == Symbol::Kind::letter) return {1, 1, 0};
  if (symbol.kind == Symbol::Kind::repeat) {
    return symbols[symbol.parts.front()].lengths.repeated(symbol.fewest, symbol.most);
  }
  const bool adds = symbol.kind == Symbol::Kind::sequence;
  Lengths found = adds ? Lengths{} : symbol.lengths;
  for (const std::size_t part : symbol.parts) {
    const Lengths& own = symbols[part].lengths;
    if (adds) {
      found = found + own;
    } else if (own.least < Lengths::endless) {
      if (own.least < found.least) symbol.shortest = part;
      const std::int64_t gap = found.least < Lengths::endless ? own.least - found.least : 0;
      found = {std::min(found.least, own.least), std::max(found.most, own.most),
               std::gcd(std::gcd(found.step, own.step), gap)};
    }
  }
  return found;
}

}  // namespace

bool Lengths::allows(std::int64_t length) const {
  return length >= least && length <= most && (step == 0 || (length - least) % step == 0);
}

Lengths Lengths::operator+(const Lengths& next) const {
  return {std::min(least + next.least, endless), std::min(most + next.most, endless),
          std::gcd(step, next.step)};
}

Lengths Lengths::repeated(std::int64_t fewest, std::int64_t most_times) const {
  if (most_times == 0 || least == endless) return {fewest == 0 ? 0 : endless};
  return {std::min(least * fewest, endless), std::min(most * most_times, endless),
          std::gcd(step, fewest < most_times ? least : 0)};
}

Grammar::Grammar(std::string pattern, std::map<std::string, std::string> rules, bool spaces)
    : pattern_(std::move(pattern)),
      rules_(std::move(rules)),
      symbols_(parse_patterns(pattern_, rules_, spaces)) {
  std::int64_t parts_left = most_parts;
  for (std::size_t rule = 0; rule <= rules_.size(); ++rule) {
    entries_.push_back(compile(symbols_[rule].parts.front(), 0, parts_left));
  }
  measure();
  for (std::size_t rule = 1; const auto& [name, text] : rules_) {
    if (symbols_[rule++].lengths.least < Lengths::endless) continue;
    throw InputError(tr("the rule '{}' never ends; give it an alternative that does", name));
  }
}

/// Each pass looks one rule deeper, so a rule that grows after all are seen grows for ever.
void Grammar::measure() {
  bool changed = true;
  for (std::size_t pass = 0; changed; ++pass) {
    changed = false;
    for (Symbol& symbol : symbols_) {
      Lengths found = lengths_of(symbol, symbols_);
      const bool runs_away = symbol.kind == Symbol::Kind::rule && pass > 2 * rules_.size() + 2;
      if (runs_away && found.most > symbol.lengths.most) found.most = Lengths::endless;
      changed |= found != symbol.lengths;
      symbol.lengths = found;
    }
  }
}

/// Thompson's construction, from the end backwards. Returns the state in which the symbol starts.
int Grammar::compile(std::size_t index, int next, std::int64_t& parts_left) {
  if (--parts_left < 0) {
    throw InputError(
        tr("with its counts written out, the pattern has over {} parts; use * or + "
           "with a 'length'",
           to_string(most_parts * one)));
  }
  const Symbol& symbol = symbols_[index];
  const auto add = [&](State state) {
    states_.push_back(state);
    return static_cast<int>(states_.size()) - 1;
  };
  const auto part = [&](std::size_t i, int after) {
    return compile(symbol.parts[i], after, parts_left);
  };
  int start = next;
  if (symbol.kind == Symbol::Kind::sequence) {
    for (std::size_t i = symbol.parts.size(); i > 0; --i) start = part(i - 1, start);
  } else if (symbol.kind == Symbol::Kind::choice) {
    start = part(0, next);
    for (std::size_t i = 1; i < symbol.parts.size(); ++i) start = add({-1, part(i, next), start});
  } else if (symbol.kind != Symbol::Kind::repeat) {
    start = add({static_cast<int>(index), next});
  } else {
    if (symbol.most == Lengths::endless) {
      start = add({-1, 0, next});
      const int body = part(0, start);
      states_[start].next = body;
    } else {
      for (auto i = symbol.fewest; i < symbol.most; ++i) start = add({-1, part(0, start), next});
    }
    for (std::int64_t i = 0; i < symbol.fewest; ++i) start = part(0, start);
  }
  return start;
}

Alphabet Grammar::alphabet() const {
  std::set<std::int64_t> letters;
  for (const Symbol& symbol : symbols_)
    letters.insert(symbol.letters.begin(), symbol.letters.end());
  return Alphabet::of({letters.begin(), letters.end()});
}

bool Grammar::is_plain() const {
  const Symbol* whole = &symbols_[symbols_.front().parts.front()];
  if (whole->kind == Symbol::Kind::repeat) whole = &symbols_[whole->parts.front()];
  return whole->kind == Symbol::Kind::letter && rules_.empty();
}

}  // namespace grader::input
