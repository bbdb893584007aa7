#pragma once

// A description while it is being worked out. It is a plain value, so a change is tried on a copy.

#include <functional>
#include <map>
#include <optional>

#include "problems/input/description/expression.hpp"
#include "support/base/text.hpp"

namespace grader::probing {

using Wide = input::Quantity;

/// Two expressions. `high` is empty while the validator is not known to have one.
struct Range {
  std::string low{};
  std::string high{};

  bool is_fixed() const { return low == high; }
  bool operator==(const Range&) const = default;
};

/// One value of a line, or an array of them.
struct Field {
  enum class Kind { integer, real, word, text };

  std::size_t line = 0;  ///< its part
  std::string name{};
  Kind kind = Kind::integer;
  Range values{};
  int decimals = 0;
  Strings words{};
  Range length{};  ///< of a text
  std::string letters{};
  std::string first{};
  std::string pattern{};         ///< the validator's, if letters and a length cannot say it
  std::string rule{};            ///< what `<S>` stands for in the pattern
  bool patterned = false;        ///< the description states that pattern
  std::optional<Range> items{};  ///< if it is an array
  bool is_size = false;          ///< counts, lengths or other bounds depend on it
  bool distinct = false;
  std::string sorted{};
  bool parents = false;  ///< an array that is a tree

  bool has_letter_words() const;
};

/// The rules of a repeat whose rounds are the edges of a graph.
struct Edges {
  bool directed = false;
  bool loops = true;
  bool repeats = true;
  bool acyclic = false;
  bool distinct = false;  ///< of the weights
  std::string connected{};
};

struct Part {
  enum class Kind { line, repeat, choice };

  Kind kind = Kind::line;
  std::optional<std::size_t> parent{};
  std::vector<std::size_t> fields{};  ///< of a line
  Strings conditions{};               ///< which follow it
  std::vector<std::size_t> body{};    ///< a repeat's round, or the lines of a choice
  Range count{};
  std::optional<std::string> until{};
  std::vector<std::pair<std::string, std::string>> totals{};
  bool distinct = false;
  Strings distinct_columns{};  ///< names, or lists of them
  std::string sorted{};        ///< by this column
  bool indexed = false;        ///< something in a round depends on its number
  std::string route{};
  std::optional<Edges> edges{};
  std::map<std::string, Range> cell_counts{};  ///< of a repeat that is a grid
};

/// Fields and parts are in the order of the input.
struct Draft {
  std::vector<Field> fields;
  std::vector<Part> parts;
  std::vector<std::size_t> top;
  std::int64_t guessed_size = 0;  ///< stands for an upper bound that is not known
  std::vector<Message> doubts;
  bool has_guesses = false;
  bool has_guessed_total = false;

  /// Notes that a bound is not the validator's own.
  void guess(const Message& doubt);

  Range closed(Range range) const;

  /// The least and the greatest whole value of an expression. Throws InputError.
  std::pair<Wide, Wide> extent(const std::string& expression) const;
  Wide most(const Range& range) const { return extent(closed(range).high).second; }

  /// Adds `value SIGN bound` to a range, where the sign is `<`, `<=`, `>=` or `>`.
  void tighten(Range& range, std::string_view sign, const std::string& bound) const;

  /// The repeats around a part, the innermost first.
  std::vector<std::size_t> repeats_around(std::size_t part) const;

  std::size_t first_field(std::size_t part) const;

  /// What expressions call the number of a repeat's round.
  std::string index_name(std::size_t repeat) const;

  /// The line that is a repeat's whole round, or null.
  const Part* only_line(const Part& repeat) const;

  /// The field that is a repeat's whole round, if it has no condition; or null.
  const Field* only_field(const Part& repeat) const;

  /// The row of a repeat that can be written as a `grid`, or null.
  const Field* grid_row(const Part& repeat) const;

  /// The number of vertices, if a repeat can be written as a `graph`.
  std::optional<std::string> vertices(const Part& repeat) const;

  /// Whether a line's second value is always greater than its first.
  bool is_rising(const Part& line) const;

  /// The kinds of value in a text or a list, if they are few.
  Strings cells_of(const Field& field) const;
};

using Change = std::function<void(Draft&)>;

/// The doubt that the field's range may be narrower than the validator's.
Message narrowed(const Field& field);

/// As a person would write it: `100000`, `1e9`.
std::string spelled(Wide number);

/// An expression for `expression + amount`.
std::string plus(const std::string& expression, Wide amount);

/// Printable ASCII as a YAML value.
std::string scalar(const std::string& text);

/// The key `input` and its list. Throws Stuck if no element can say what a line holds.
std::string to_yaml(const Draft& draft);

}  // namespace grader::probing
