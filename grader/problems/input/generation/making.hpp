#pragma once

#include "gen/edges.hpp"
#include "problems/input/description/chooser.hpp"
#include "problems/input/description/table.hpp"
#include "problems/input/generation/printer.hpp"
#include "problems/input/generation/sequence.hpp"

namespace grader::input {

/// The state of one attempt to make an input.
struct Making {
  Making(const Description& described, Style wanted);

  const Description& description;
  Style style;
  gen::Random random;
  Chooser chooser;
  Printer printer;
  std::int64_t round = 0;  ///< of the innermost repeat
  std::int64_t rounds = 1;
  std::optional<Table> partner;  ///< pieces that go with the regions of the last grid

  const Variable& operator[](VariableIndex slot) const { return description.variables[slot]; }

  /// The end of its span at which the style wants this variable, if it does and that is still due.
  std::optional<std::int64_t> aimed(VariableIndex slot) const;

  /// Chooses a number or a size. Throws DeadEnd.
  std::int64_t choose(VariableIndex slot, std::optional<std::int64_t> target = std::nullopt);

  /// A size, refused with InputError if it is beyond `most_items`.
  std::int64_t size(VariableIndex slot, std::int64_t times = 1,
                    std::optional<std::int64_t> target = std::nullopt);

  /// Values of a variable that has many. Throws DeadEnd.
  Numbers items(VariableIndex slot, std::int64_t length, bool distinct = false);

  /// The style's pattern, which varies between the rounds of a repeat unless it is an extreme one.
  Pattern pattern();

  std::size_t shape(std::size_t shapes);

 private:
  std::int64_t size_target(VariableIndex slot, Span span);
  std::int64_t balanced_size(VariableIndex slot, Span span) const;

  Scope outer_ = description.outer_bounds();
};

Table make_table(const Grid& grid, Making& making);
gen::Graph make_graph(const Graph& graph, Making& making);
void write_graph(const Graph& graph, const gen::Graph& made, Making& making);

}  // namespace grader::input
