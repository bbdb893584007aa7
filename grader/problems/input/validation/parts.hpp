#pragma once

// A valid input taken apart along its description, so that it can be changed and written again.

#include <array>

#include "problems/input/description/table.hpp"
#include "problems/input/validation/graph_rules.hpp"

namespace grader::input {

/// One size in one place of an input, such as the `n` of the second case. The number that announces
/// it, the lists of that length and the positions in them all share it.
using Dimension = int;
constexpr Dimension no_dimension = -1;

struct Part;
using Parts = std::vector<Part>;

/// A field of a line, or any other element that takes text.
struct Part {
  using Form = std::variant<const Number*, const Word*, const Text*, const Array*, const Grid*,
                            const Graph*, const Repeat*, const Choice*>;

  Form form;

  /// Numbers, a grid's cells, or the vertices in the order of their adjacency lines. Of a word, a
  /// string or a choice: positions in its list of words, letters or options.
  std::vector<std::int64_t> values{};
  std::int64_t width = 0;  ///< a grid's columns, or a graph's vertices
  std::vector<WrittenEdge> edges{};
  std::vector<Parts> rounds{};  ///< a choice has one

  // `settle` fills in the rest.
  Span span{};  ///< of the values, or of the weights
  Dimension announces = no_dimension;
  Dimension points_into = no_dimension;  ///< its values are positions there, from `span.low`
  std::array<Dimension, 2> axes{no_dimension, no_dimension};
  std::vector<Span> more_spans{};  ///< of further weights

  template <typename Kind>
  const Kind* as() const {
    const auto* found = std::get_if<const Kind*>(&form);
    return found == nullptr ? nullptr : *found;
  }

  /// Along an axis: its length or rounds; rows and columns; or vertices and edges.
  std::int64_t extent(std::size_t axis) const;

  Table table() const { return {extent(0), width, values}; }
};

/// Settled. Empty if the text is not valid.
std::optional<Parts> take_apart(const Description& description, std::string_view text);

/// Brings numbers into their ranges, cuts off lists at the lengths that are due, and finds the
/// dimensions. Other rules may still be broken.
void settle(const Description& description, Parts& parts);

std::string put_together(const Description& description, const Parts& parts);

/// Visits each part, and then those inside it.
template <typename AnyParts, typename Visit>
void for_each_part(AnyParts& parts, const Visit& visit) {
  for (auto& part : parts) {
    visit(part);
    for (auto& round : part.rounds) for_each_part(round, visit);
  }
}

}  // namespace grader::input
