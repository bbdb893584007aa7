#pragma once

// The parts of an input, and what the samples hold in each. It knows no bounds.

#include <map>
#include <optional>
#include <set>

#include "problems/input/description/expression.hpp"
#include "support/base/text.hpp"

namespace grader::constraints {

using input::Expression;
using input::one;
using input::Quantity;

/// A value's position in its outline, which is its order in the input. As the slot of an
/// Expression it stands for a number, or for the length of a text or a list.
using ValueId = std::size_t;
using ValueIds = std::vector<ValueId>;

struct Seen {
  Quantity low = 0;
  Quantity high = 0;
  std::size_t count = 0;

  void add(Quantity quantity);
};

struct Value {
  enum class Kind {
    number,
    text,
    keyword,  ///< one of `words`
    list,     ///< of its one part
    row,      ///< its parts on one line
    lines,    ///< its parts below each other
    choice,   ///< one of its parts
  };

  Kind kind = Kind::lines;
  ValueId parent = 0;
  ValueIds parts{};
  std::string name{};                ///< the statement's
  std::string label{};               ///< the description's, and no other value's
  Strings gloss{};                   ///< the words that introduce it
  std::optional<Expression> size{};  ///< its length, if the input announces it
  std::string until{};               ///< the line that ends a list
  bool is_array = false;             ///< a list on one line
  int bits = 64;                     ///< that a number must fit in
  bool may_be_wider = false;         ///< only the samples gave it its bits
  int decimals = 0;

  Seen seen{};  ///< its numbers or its lengths
  std::set<std::int64_t> letters{};
  std::set<std::string> words{};  ///< the first few texts
  std::size_t letter_count = 0;
  bool is_ragged = false;  ///< its length varies within one list

  void see_text(std::string_view text);

  /// False, and nothing is noted, unless a description can read it as a number.
  bool see_number(std::string_view text);
};

/// What a phrase such as `the length of a` stands for.
struct Reference {
  ValueId value = 0;
  bool is_length = false;
  bool is_absolute = false;
  bool is_sum = false;
  bool is_part = false;  ///< it was reached from a name, as in `a[i]`

  bool operator==(const Reference&) const = default;
};
using References = std::vector<Reference>;

struct Outline {
  /// From this token of this sentence on, "these numbers" means these values.
  struct Introduction {
    std::size_t sentence = 0;
    std::size_t token = 0;
    ValueIds values{};
  };

  std::vector<Value> values{Value{}};  ///< the first holds the others
  bool is_call = false;
  std::map<std::string, ValueId> aliases{};  ///< for lengths, as in `n == nums.length`
  std::vector<Introduction> introductions{};
  ValueIds linked_lists{};  ///< what a statement means by nodes

  Value& operator[](ValueId id) { return values[id]; }
  const Value& operator[](ValueId id) const { return values[id]; }
  bool is(ValueId id, Value::Kind kind) const { return values[id].kind == kind; }

  bool has_length(ValueId id) const {
    return is(id, Value::Kind::list) || is(id, Value::Kind::text);
  }

  /// A row that is one argument by itself, such as `[width, height]`.
  bool is_tuple(ValueId id) const {
    return is(id, Value::Kind::row) && values[id].is_array && values[id].parent == 0;
  }

  ValueId add(ValueId parent, Value::Kind kind);

  /// Those of that kind among it and all its parts.
  ValueIds find(ValueId within, Value::Kind kind) const;

  /// The nearest list around it, or 0.
  ValueId list_around(ValueId id) const;

  /// Its number or its length.
  Expression quantity(ValueId id) const;

  /// Labels each value by its name, or by a usual one.
  void choose_labels();

  /// For a message: `n`, `a[i]`, `len(a)`.
  Message title(ValueId id) const;
  std::string path(ValueId id) const;
};

Expression variable(ValueId id);
inline bool is_variable(const Expression& expression) {
  return expression.kind == Expression::Kind::variable;
}
ValueIds variables_of(const Expression& expression);
Expression constant(Quantity quantity);
bool are_alike(const Expression& left, const Expression& right);

/// Adds, and folds the sum where it can: `n - 1` less 1 is `n - 2`.
Expression shifted(Expression expression, Quantity by);

/// As a description spells it.
std::string spell(Expression expression, const std::function<std::string(ValueId)>& name_of);

}  // namespace grader::constraints
