#pragma once

// A problem's input as its author described it. Every bounded quantity in it is a Variable: a named
// number, a length, the values of an array, a count of cells. The validator checks variables and
// the generator chooses them, so the two cannot drift apart.

#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "problems/input/description/alphabet.hpp"
#include "problems/input/description/condition.hpp"
#include "problems/input/description/grammar.hpp"
#include "support/base/record_names.hpp"
#include "support/base/text.hpp"

namespace grader::input {

/// The most values in one array, string, grid or graph, and the most rounds of a repeat.
constexpr std::int64_t most_items = 20'000'000;

struct Variable {
  enum class Role {
    value,    ///< one number
    size,     ///< one number, on which the amount of input depends
    items,    ///< each of many numbers
    measure,  ///< follows from other things: a count of cells, a total
  };

  Message name;
  std::string place;  ///< `file:line`
  Role role = Role::value;
  Expression low{};
  Expression high{};
  int decimals = 0;     ///< its numbers are held as whole counts of this last place
  bool fixed = false;   ///< it was given as one expression, not a range
  bool has_low = true;  ///< the author gave this end; a measure may lack one
  bool has_high = true;
  bool traded = false;   ///< a condition makes other variables small when this one is large
  bool follows = false;  ///< its upper bound is set by earlier variables alone
  std::optional<bool>
      widest_end{};      ///< of a pair such as `l r`: whether it is widest at its high end
  bool derived = false;  ///< a position or a step's result, which is never chosen or checked
};

/// What the variables must satisfy for an input to exist.
struct Requirement {
  Expression excess;  ///< must not be positive
  Message rule;
  std::string place;
  std::shared_ptr<const Walk> walk{};  ///< the author's condition, which must hold all along it
  bool on_lists = false;               ///< then only the walk can check it, and `excess` is 0

  /// Its variables must have their values. It does not hold where it divides by zero.
  bool holds(const Scope& scope) const { return excess.evaluate(scope).high <= 0; }
};

struct Number {
  VariableIndex value;
  SeriesIndex series = 0;
};

struct Word {
  Message name;
  Strings choices;
  SeriesIndex series = 0;

  /// Whether conditions see it as a number.
  bool is_numeric() const;
};

struct Text {
  Message name;
  VariableIndex length;
  Alphabet alphabet;
  std::optional<Alphabet> first{};  ///< for the first character
  std::shared_ptr<const Grammar> grammar{};
  SeriesIndex series = 0;
};

struct Array {
  enum class Order { any, ascending, descending };

  VariableIndex length;
  VariableIndex values;
  Order order = Order::any;
  bool distinct = false;
  bool column = false;  ///< a value to a line
  SeriesIndex series = 0;
};

inline NameTable<Array::Order> name_table(Array::Order) {
  using enum Array::Order;
  return {{any, "any"}, {ascending, "ascending"}, {descending, "descending"}};
}

/// Whether a function receives this choice of a Word as a number or a truth value, not a string.
bool is_bare(const std::string& choice);

using Field = std::variant<Number, Word, Text, Array>;

struct Line {
  std::vector<Field> fields;
};

/// Its cells are numbers, or the code points of characters.
struct Grid {
  struct Count {
    std::int64_t cell;
    VariableIndex count;
  };
  /// A corner, or else the one cell that holds `marker`.
  struct End {
    std::optional<std::int64_t> marker;
    bool bottom = false;
    bool right = false;
  };
  struct Route {
    End from;
    End to;
    std::vector<std::int64_t> through;
  };
  struct Regions {
    std::int64_t cell;
    VariableIndex size;
    VariableIndex count;
  };

  Message name;
  VariableIndex rows = 0;
  VariableIndex cols = 0;
  std::optional<VariableIndex> values{};  ///< if the cells are numbers
  Alphabet alphabet{};                    ///< if not
  std::vector<std::int64_t> kinds{};      ///< every cell that there can be, if they are few
  bool spaced = true;
  std::vector<Count> counts{};
  std::optional<Route> route{};
  std::optional<Regions> regions{};
  std::map<std::int64_t, std::string> drawn{};  ///< `open`, `solid` or a character
  SeriesIndex series = 0;

  std::string spell(std::int64_t cell) const;
  Message describe(const End& end) const;
};

/// Also a tree.
struct Graph {
  enum class Format { edges, parents, adjacency, children, matrix };
  enum class Connection { any, connected, from_first, strongly };

  VariableIndex vertices = 0;
  VariableIndex edges = 0;
  std::optional<VariableIndex> weights{};
  std::vector<VariableIndex> more_weights{};
  std::optional<VariableIndex> roots{};  ///< of a forest, which counts as a tree
  Format format = Format::edges;
  Connection connection = Connection::any;
  int first = 1;                       ///< the number of the first vertex
  std::optional<std::int64_t> mark{};  ///< a root's parent, a line's end, or a missing child
  bool tree = false;
  bool directed = false;
  bool acyclic = false;
  bool loops = false;
  bool repeats = false;
  bool rising = false;
  bool sorted = false;
  bool distinct = false;   ///< its weights
  bool column = false;     ///< each parent has a line
  bool labelled = false;   ///< a line of children starts with their parent
  bool dotted = false;     ///< the mark is written `.`
  char letter = 0;         ///< the first vertex, if they are letters
  std::int64_t none = 0;   ///< a matrix's cell without an edge, in the units of its weights
  Letters cells{};         ///< if it is written as characters: those for no edge and for an edge
  SeriesIndex series = 0;  ///< of its edges. Those of the two ends and of each weight come next

  /// Vertices count from 0 here.
  std::string spell(std::int64_t vertex) const;
  std::string spell_mark() const { return dotted ? "." : std::to_string(*mark); }
  std::vector<VariableIndex> all_weights() const;
};

inline NameTable<Graph::Format> name_table(Graph::Format) {
  using enum Graph::Format;
  return {{edges, "edges"},
          {parents, "parents"},
          {adjacency, "adjacency"},
          {children, "children"},
          {matrix, "matrix"}};
}

inline NameTable<Graph::Connection> name_table(Graph::Connection) {
  using enum Graph::Connection;
  return {
      {any, "any"}, {connected, "connected"}, {from_first, "from-first"}, {strongly, "strongly"}};
}

struct Element;
using Block = std::vector<Element>;

struct Repeat {
  struct Total {
    Expression term;  ///< of one round
    VariableIndex sum;
    VariableIndex share;  ///< what the generator lets one round use
  };

  struct SortKey {
    SeriesIndex series;
    bool descending;
  };
  /// What each round reads as `inner` becomes an item of `outer`.
  struct Column {
    SeriesIndex inner;
    SeriesIndex outer;
  };

  VariableIndex count = 0;
  Block body;
  std::vector<Total> totals;
  std::optional<std::string> until;        ///< the lines after the last round
  std::shared_ptr<const Grammar> closing;  ///< any line that matches will do in place of `until`
  bool distinct = false;                   ///< no two rounds are the same
  std::optional<VariableIndex> index;      ///< the number of the round
  std::vector<SortKey> sorted;
  std::vector<Column> columns;
  std::vector<Requirement> conditions;  ///< on its columns

  /// The length of the closing lines if `text` starts with them, or else 0.
  std::size_t closing_at(std::string_view text) const;
};

struct Choice {
  std::vector<Block> options;
  std::vector<VariableIndex> taken;  ///< 1 while the generator is within that option
  SeriesIndex first_series = 0;      ///< those that the options read run up to `end_series`
  SeriesIndex end_series = 0;
};

struct Element {
  std::variant<Line, Grid, Graph, Requirement, Repeat, Choice> form;
};

struct Description {
  Block elements;
  std::vector<Variable> variables;  ///< each depends only on earlier ones
  std::vector<Requirement> requirements;
  std::vector<Message> constraints;  ///< for the statement
  bool arguments = false;            ///< it is a function's: a JSON value to a line
  std::vector<bool> watched;  ///< the series that rules look at; empty without a rule on lists
  std::string digest;         ///< equal only for equal descriptions

  /// The widest interval of each variable.
  Scope outer_bounds() const;
};

/// Both ends included, in units of a variable's last decimal place.
struct Span {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

/// The nearest value in it, or its low end if it is empty.
std::int64_t within(Span span, Quantity value);

/// Narrowed to whole units and to 64 bits.
Span span_of(const Variable& variable, const Scope& scope);

/// One end of one variable's range.
struct Bound {
  VariableIndex slot = 0;
  bool high = false;

  auto operator<=>(const Bound&) const = default;
};

/// The bounds that strong tests reach.
std::vector<Bound> bounds_of(const Description& description);

/// Such as "n = 200,000 (problem.yaml:5)".
Message describe(const Description& description, Bound bound);

/// Calls `visit` with each element, those inside others included.
void for_each_element(const Block& block, const std::function<void(const Element&)>& visit);

}  // namespace grader::input
