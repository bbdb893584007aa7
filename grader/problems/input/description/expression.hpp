#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::input {

/// A number in billionths, so that integers and decimals are exact and the same on every machine.
__extension__ using Quantity = __int128;

constexpr int most_decimals = 9;
constexpr Quantity one = 1'000'000'000;

/// Arithmetic saturates here, well beyond 64 bits.
constexpr Quantity huge = one * one * one * 100;

/// The quantity of one unit in the last of so many decimal places.
Quantity unit_of(int decimals);

Quantity divide_down(Quantity dividend, Quantity divisor);

/// For people: `200,000`, `0.25`, `10^18`.
std::string to_string(Quantity quantity);

struct Interval {
  Quantity low = 0;
  Quantity high = 0;
};

/// A variable's position in its description, and in a Scope.
using VariableIndex = std::size_t;

/// What is known of each variable: its value, or the interval that it will lie in.
using Scope = std::vector<Interval>;

/// Arithmetic over numbers and variables.
struct Expression {
  enum class Kind {
    number,
    variable,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    least,
    greatest,
    gcd,
    absolute,  ///< this and the next two ignore their second operand
    prime,     ///< this and the rest are conditions, which give 1 or 0
    negation,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    both,
    either,
  };

  Kind kind = Kind::number;
  Quantity number = 0;
  VariableIndex slot = 0;
  std::string name{};  ///< of the variable, or what is shown in place of anything else
  bool real = false;   ///< otherwise division rounds down
  std::vector<Expression> operands{};

  static Expression of(std::int64_t whole) { return {Kind::number, whole * one}; }
  static Expression combine(Kind kind, Expression left, Expression right);

  bool is_condition() const { return kind >= Kind::prime; }
  bool is_comparison() const { return kind >= Kind::less && kind <= Kind::unequal; }

  /// Holds every value that it can take. It is exact where the scope is.
  Interval evaluate(const Scope& scope) const;

  void for_each_variable(const std::function<void(VariableIndex)>& visit) const;
  bool mentions(VariableIndex variable) const;
  std::string text() const;
};

Expression operator+(Expression left, Expression right);
Expression operator-(Expression left, Expression right);
Expression operator*(Expression left, Expression right);

/// Gives the variable of a name such as `n` or `len(s)`, or throws InputError.
using Lookup = std::function<Expression(const std::string&)>;

/// `+ - * / % ^`, brackets, `min`, `max`, `abs`, `gcd` and `len`; numbers such as `100,000`, `2e5`
/// and `0.5`. Throws InputError.
Expression parse_expression(std::string_view text, const Lookup& lookup);

/// Whether an expression can refer to something of this name.
bool is_name(std::string_view text);

}  // namespace grader::input
