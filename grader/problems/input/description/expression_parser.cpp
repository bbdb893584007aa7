#include "problems/input/description/expression_parser.hpp"

#include <algorithm>
#include <map>

#include "problems/input/description/alphabet.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader::input {
namespace {

constexpr std::size_t longest_expression = 200;
constexpr std::size_t longest_condition = 500;

bool is_name_character(char c) {
  return is_name_letter(c) || static_cast<unsigned char>(c) >= 0x80;
}

InputError no_comparison() {
  return InputError(
      tr("expected one comparison, such as n * m <= 1e6; join several with 'and' or 'or'"));
}

}  // namespace

Expression ExpressionParser::whole(bool is_condition) {
  try {
    const std::size_t longest = is_condition ? longest_condition : longest_expression;
    if (written_.size() > longest) throw InputError(tr("it is longer than {} characters", longest));
    plain_ = written_;
    for (const auto& [typed, meant] :
         {std::pair{"**", "^"}, {"×", "*"}, {"−", "-"}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}}) {
      plain_ = replace_all(plain_, typed, meant);
    }
    rest_ = plain_;
    Expression result = is_condition ? either() : sum();
    if (!rest_.empty()) throw expected("+ - * / ^");
    return is_condition ? condition(std::move(result)) : result;
  } catch (const InputError& error) {
    throw InputError(tr("in '{}': {}", shorten(trim(written_), 60), error.message()));
  }
}

InputError ExpressionParser::expected(const std::string& what) const {
  if (rest_.empty()) return InputError(tr("expected {} at the end", what));
  return InputError(tr("expected {0} before '{1}'", what, rest_));
}

bool ExpressionParser::take(std::string_view symbol) {
  rest_ = trim(rest_);
  if (!rest_.starts_with(symbol)) return false;
  rest_ = trim(rest_.substr(symbol.size()));
  return true;
}

void ExpressionParser::need(std::string_view symbol) {
  if (!take(symbol)) throw expected(fmt::format("'{}'", symbol));
}

bool ExpressionParser::take_word(std::string_view word) {
  rest_ = trim(rest_);
  return rest_.size() > word.size() && !is_name_character(rest_[word.size()]) && take(word);
}

Expression ExpressionParser::condition(Expression expression) {
  if (!expression.is_condition()) throw no_comparison();
  return expression;
}

Expression ExpressionParser::either() {
  Expression result = both();
  while (take_word("or")) {
    result = Expression::combine(Kind::either, condition(std::move(result)), condition(both()));
  }
  return result;
}

Expression ExpressionParser::both() {
  Expression result = comparison();
  while (take_word("and")) {
    result = Expression::combine(Kind::both, condition(std::move(result)), condition(comparison()));
  }
  return result;
}

Expression ExpressionParser::comparison() {
  if (take_word("not")) return Expression::combine(Kind::negation, condition(comparison()), {});
  Expression left = sum();
  const std::optional<Kind> sign = comparison_sign();
  if (!sign) return left;
  Expression result = Expression::combine(*sign, std::move(left), sum());
  if (comparison_sign()) throw no_comparison();
  return result;
}

std::optional<Expression::Kind> ExpressionParser::comparison_sign() {
  for (const auto& [sign, kind] : {std::pair{"<=", Kind::at_most},
                                   {">=", Kind::at_least},
                                   {"==", Kind::equal},
                                   {"!=", Kind::unequal},
                                   {"<", Kind::less},
                                   {">", Kind::greater},
                                   {"=", Kind::equal}}) {
    if (take(sign)) return kind;
  }
  return std::nullopt;
}

Expression ExpressionParser::sum() {
  Expression result = product();
  while (true) {
    if (take("+")) {
      result = std::move(result) + product();
    } else if (take("-")) {
      result = std::move(result) - product();
    } else {
      return result;
    }
  }
}

Expression ExpressionParser::product() {
  Expression result = factor();
  while (true) {
    if (take("*")) {
      result = std::move(result) * factor();
    } else if (take("/")) {
      result = Expression::combine(Kind::divide, std::move(result), factor());
    } else if (take("%")) {
      result = Expression::combine(Kind::remainder, std::move(result), factor());
    } else {
      return result;
    }
  }
}

Expression ExpressionParser::factor() {
  if (take("-")) return Expression::of(0) - factor();
  Expression base = atom();
  if (!take("^")) return base;
  Expression exponent = factor();
  if (exponent.real) {
    throw InputError(tr("an exponent must be a whole number"));
  }
  const bool negative = exponent.text().starts_with('-');
  Expression power = Expression::combine(Kind::power, std::move(base), std::move(exponent));
  power.real |= negative;
  return power;
}

Expression ExpressionParser::atom() {
  if (take("(")) {
    Expression inner = either();
    need(")");
    return inner;
  }
  if (!rest_.empty() && is_digit(rest_[0])) return number();
  if (rest_.starts_with('\'') || rest_.starts_with('"')) return literal();
  const std::string word = name();
  if (std::optional<Expression> found = special(word)) return std::move(*found);
  if (!is_one_of(word, {"min", "max", "gcd", "len", "abs", "prime"}) || !take("("))
    return lookup_(word);
  Expression result = word == "len" ? lookup_("len(" + name() + ")") : call(word);
  need(")");
  return result;
}

Expression ExpressionParser::call(const std::string& function) {
  const std::map<std::string, Kind> kinds{{"min", Kind::least},
                                          {"max", Kind::greatest},
                                          {"gcd", Kind::gcd},
                                          {"abs", Kind::absolute},
                                          {"prime", Kind::prime}};
  const Kind kind = kinds.at(function);
  Expression result = sum();
  if (kind >= Kind::absolute) return Expression::combine(kind, std::move(result), {});
  if (!rest_.starts_with(',')) {
    throw InputError(
        tr("{} takes two or more values; put a space after the comma between them", function));
  }
  while (take(",")) result = Expression::combine(kind, std::move(result), sum());
  return result;
}

Expression ExpressionParser::literal() {
  const std::size_t end = rest_.find(rest_[0], 1);
  if (end == std::string_view::npos) throw InputError(tr("a closing quote is missing"));
  Expression result = Expression::of(digest_of(letters_in(rest_.substr(1, end - 1))));
  result.name = printable(rest_.substr(0, end + 1));
  rest_.remove_prefix(end + 1);
  return result;
}

std::string ExpressionParser::name() {
  const std::string word(rest_.begin(),
                         std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
  if (word.empty()) throw InputError(tr("a number or a name is missing"));
  rest_.remove_prefix(word.size());
  return word;
}

bool ExpressionParser::digit_at(std::size_t index) const {
  return index < rest_.size() && is_digit(rest_[index]);
}

/// A comma belongs to a number only before exactly three digits.
std::string ExpressionParser::digits() {
  std::string found;
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    const bool groups = digit_at(1) && digit_at(2) && digit_at(3) && !digit_at(4);
    if (is_digit(rest_[0])) {
      found += rest_[0];
    } else if (!groups || !contains(",_'", rest_.substr(0, 1))) {
      break;
    }
  }
  return found;
}

/// The part from `e` on, or nothing.
std::optional<int> ExpressionParser::exponent() {
  if (!rest_.starts_with('e') && !rest_.starts_with('E')) return std::nullopt;
  const std::size_t start = rest_.find_first_not_of("+-", 1);
  if (start > 2 || !digit_at(start)) return std::nullopt;
  const bool negative = rest_[1] == '-';
  rest_.remove_prefix(start);
  const std::string size = digits();
  return (size.size() > 2 ? 99 : std::stoi(size)) * (negative ? -1 : 1);
}

Expression ExpressionParser::number() {
  std::string figures = digits();
  int shift = most_decimals;
  const bool has_point = rest_.starts_with('.') && digit_at(1);
  if (has_point) {
    rest_.remove_prefix(1);
    const std::string fraction = digits();
    figures += fraction;
    shift -= static_cast<int>(fraction.size());
  }
  const std::optional<int> power = exponent();
  for (shift += power.value_or(0); shift < 0 && figures.ends_with('0'); ++shift) {
    figures.pop_back();
  }
  if (shift < 0 && !figures.empty()) {
    throw InputError(tr("a number can have at most {} decimal places", most_decimals));
  }
  figures.append(std::max(shift, 0), '0');
  Expression result;
  for (const char digit : figures) result.number = std::min(result.number * 10 + digit - '0', huge);
  result.real = result.number % one != 0 || (has_point && !power);
  return result;
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) &&
         std::all_of(text.begin(), text.end(), is_name_character);
}

Expression parse_expression(std::string_view text, const Lookup& lookup) {
  return ExpressionParser(text, lookup).whole(false);
}

}  // namespace grader::input
