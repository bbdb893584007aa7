#include "problems/input/description/expression.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace grader::input {
namespace {

using Kind = Expression::Kind;

constexpr Interval anything{-huge, huge};

Quantity saturated(Quantity value) {
  return std::clamp(value, -huge, huge);
}

Quantity times(Quantity left, Quantity right) {
  Quantity product = 0;
  if (!__builtin_mul_overflow(left, right, &product)) return saturated(divide_down(product, one));
  return (left < 0) == (right < 0) ? huge : -huge;
}

Quantity raised(Quantity base, Quantity exponent) {
  constexpr Quantity beyond_saturation = 70;
  Quantity steps = exponent / one;
  if (steps > beyond_saturation) steps = beyond_saturation + steps % 2;
  if (exponent < 0) return divide_down(one * one, std::max<Quantity>(raised(base, -exponent), 1));
  Quantity result = one;
  for (; steps > 0; --steps) result = times(result, base);
  return result;
}

/// For an operation that is monotonic in each operand.
template <typename Operation>
Interval at_corners(Interval left, Interval right, Operation operation) {
  const auto [low, high] =
      std::minmax({operation(left.low, right.low), operation(left.low, right.high),
                   operation(left.high, right.low), operation(left.high, right.high)});
  return {low, high};
}

Interval quotient(Interval left, Interval right, bool real) {
  if (right.low <= 0 && right.high >= 0) return anything;
  return at_corners(left, right, [&](Quantity dividend, Quantity divisor) {
    return saturated(real ? divide_down(dividend * one, divisor)
                          : divide_down(dividend, divisor) * one);
  });
}

/// Never negative.
Interval remainder_of(Interval left, Interval right) {
  if (right.high < 0) right = {-right.high, -right.low};
  if (right.low <= 0) return anything;
  const Quantity whole = divide_down(left.low, right.low) * right.low;
  if (right.low != right.high || left.high - whole >= right.low) return {0, right.high - 1};
  return {left.low - whole, left.high - whole};
}

Interval magnitude(Interval value) {
  return {std::max<Quantity>({value.low, -value.high, 0}), std::max(value.high, -value.low)};
}

Interval common_divisor(Interval left, Interval right) {
  if (left.low != left.high || right.low != right.high) return {0, std::max(left.high, right.high)};
  Quantity divisor = left.low / one;
  for (Quantity rest = right.low / one; rest != 0;) divisor = std::exchange(rest, divisor % rest);
  return {divisor * one, divisor * one};
}

/// Miller and Rabin's test, for which these bases suffice within 64 bits.
bool is_prime(Quantity number) {
  constexpr std::array bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2 || number > INT64_MAX) return false;
  for (const int base : bases) {
    if (number % base == 0) return number == base;
  }
  const auto passes = [&](Quantity base) {
    Quantity odd = number - 1;
    while (odd % 2 == 0) odd /= 2;
    Quantity power = 1;
    for (Quantity rest = odd; rest > 0; rest /= 2, base = base * base % number) {
      if (rest % 2 == 1) power = power * base % number;
    }
    if (power == 1) return true;
    for (; odd * 2 < number - 1 && power != number - 1; odd *= 2) power = power * power % number;
    return power == number - 1;
  };
  return std::ranges::all_of(bases, passes);
}

Interval truth(bool surely, bool possibly) {
  return {surely ? one : 0, possibly ? one : 0};
}

Interval decide(Kind kind, Interval left, Interval right) {
  const bool same = left.low == right.high && left.high == right.low;
  const bool overlap = left.low <= right.high && right.low <= left.high;
  switch (kind) {
    case Kind::prime: {
      const bool found = left.low == left.high && left.low % one == 0 && is_prime(left.low / one);
      return truth(found, found || left.low != left.high);
    }
    case Kind::negation:
      return {one - left.high, one - left.low};
    case Kind::less:
      return truth(left.high < right.low, left.low < right.high);
    case Kind::at_most:
      return truth(left.high <= right.low, left.low <= right.high);
    case Kind::greater:
      return truth(left.low > right.high, left.high > right.low);
    case Kind::at_least:
      return truth(left.low >= right.high, left.high >= right.low);
    case Kind::equal:
      return truth(same, overlap);
    default:
      return truth(!overlap, !same);
  }
}

int precedence(const Expression& expression) {
  if (!expression.name.empty()) return 4;
  if (expression.is_comparison()) return 0;
  switch (expression.kind) {
    case Kind::either:
      return -2;
    case Kind::both:
    case Kind::negation:
      return -1;
    case Kind::add:
    case Kind::subtract:
      return 1;
    case Kind::multiply:
    case Kind::divide:
    case Kind::remainder:
      return 2;
    case Kind::power:
      return 3;
    default:
      return 4;
  }
}

std::string bracketed(const Expression& operand, int least_precedence) {
  return precedence(operand) < least_precedence ? "(" + operand.text() + ")" : operand.text();
}

std::string digits_of(Quantity value) {
  std::string digits;
  for (; value > 0 || digits.empty(); value /= 10) {
    digits.insert(digits.begin(), static_cast<char>('0' + value % 10));
  }
  return digits;
}

}  // namespace

Quantity unit_of(int decimals) {
  Quantity unit = 1;
  for (int place = decimals; place < most_decimals; ++place) unit *= 10;
  return unit;
}

Quantity divide_down(Quantity dividend, Quantity divisor) {
  const Quantity whole = dividend / divisor;
  return whole * divisor != dividend && (dividend < 0) != (divisor < 0) ? whole - 1 : whole;
}

std::string to_string(Quantity quantity) {
  if (quantity < 0) return "-" + to_string(-quantity);
  std::string whole = digits_of(quantity / one);
  std::string fraction = digits_of(one + quantity % one).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (fraction.empty() && whole.size() > 9 && whole.find_last_not_of('0') == 0 && whole[0] == '1') {
    return "10^" + std::to_string(whole.size() - 1);
  }
  for (std::size_t end = whole.size(); end > 3; end -= 3) whole.insert(end - 3, ",");
  return fraction.empty() ? whole : whole + "." + fraction;
}

Expression Expression::combine(Kind kind, Expression left, Expression right) {
  Expression result{kind};
  result.real = (left.real || right.real) && !result.is_condition();
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Interval Expression::evaluate(const Scope& scope) const {
  if (kind == Kind::number) return {number, number};
  if (kind == Kind::variable) return scope[slot];
  const Interval left = operands[0].evaluate(scope);
  const Interval right = operands[1].evaluate(scope);
  switch (kind) {
    case Kind::add:
      return {saturated(left.low + right.low), saturated(left.high + right.high)};
    case Kind::subtract:
      return {saturated(left.low - right.high), saturated(left.high - right.low)};
    case Kind::multiply:
      return at_corners(left, right, times);
    case Kind::divide:
      return quotient(left, right, real);
    case Kind::remainder:
      return remainder_of(left, right);
    case Kind::power:
      if (left.low < 0 && (left.low != left.high || right.low != right.high)) return anything;
      return at_corners(left, right, raised);
    case Kind::least:
    case Kind::both:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Kind::greatest:
    case Kind::either:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    case Kind::gcd:
      return common_divisor(magnitude(left), magnitude(right));
    case Kind::absolute:
      return magnitude(left);
    default:
      return decide(kind, left, right);
  }
}

void Expression::for_each_variable(const std::function<void(VariableIndex)>& visit) const {
  if (kind == Kind::variable) visit(slot);
  for (const Expression& operand : operands) operand.for_each_variable(visit);
}

bool Expression::mentions(VariableIndex variable) const {
  if (kind == Kind::variable) return slot == variable;
  return !operands.empty() && (operands[0].mentions(variable) || operands[1].mentions(variable));
}

std::string Expression::text() const {
  if (kind == Kind::variable || !name.empty()) return name;
  if (kind == Kind::number) return to_string(number);
  const Expression& left = operands[0];
  const Expression& right = operands[1];
  if (is_comparison()) {
    constexpr std::array signs{" < ", " ≤ ", " > ", " ≥ ", " = ", " ≠ "};
    return bracketed(left, 1) + signs.at(static_cast<int>(kind) - static_cast<int>(Kind::less)) +
           bracketed(right, 1);
  }
  switch (kind) {
    case Kind::either:
      return bracketed(left, left.kind == kind ? -2 : 0) + " or " + bracketed(right, 0);
    case Kind::both:
      return bracketed(left, -1) + " and " + bracketed(right, -1);
    case Kind::negation:
      return "not " + bracketed(left, 1);
    case Kind::absolute:
      return "|" + left.text() + "|";
    case Kind::prime:
      return "prime(" + left.text() + ")";
    case Kind::gcd:
      return "gcd(" + left.text() + ", " + right.text() + ")";
    case Kind::add:
      return bracketed(left, 1) + " + " + bracketed(right, 1);
    case Kind::subtract:
      if (left.kind == Kind::number && left.number == 0) return "-" + bracketed(right, 2);
      return bracketed(left, 1) + " - " + bracketed(right, 2);
    case Kind::multiply:
      return bracketed(left, 2) + " × " + bracketed(right, 3);
    case Kind::divide:
      return bracketed(left, 2) + " / " + bracketed(right, 3);
    case Kind::remainder:
      return bracketed(left, 2) + " mod " + bracketed(right, 3);
    case Kind::power:
      return bracketed(left, 4) + "^" + bracketed(right, 4);
    default:
      return (kind == Kind::least ? "min(" : "max(") + left.text() + ", " + right.text() + ")";
  }
}

Expression operator+(Expression left, Expression right) {
  return Expression::combine(Kind::add, std::move(left), std::move(right));
}

Expression operator-(Expression left, Expression right) {
  return Expression::combine(Kind::subtract, std::move(left), std::move(right));
}

Expression operator*(Expression left, Expression right) {
  return Expression::combine(Kind::multiply, std::move(left), std::move(right));
}

}  // namespace grader::input
