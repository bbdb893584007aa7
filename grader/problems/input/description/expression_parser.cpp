#include <algorithm>
#include <optional>

#include "problems/input/description/expression.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader::input {
namespace {

constexpr std::size_t longest_expression = 200;

bool is_name_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Lookup& lookup) : rest_(text), lookup_(lookup) {}

  Expression whole() {
    Expression result = sum();
    if (!rest_.empty()) throw expected("+ - * / ^");
    return result;
  }

 private:
  using Kind = Expression::Kind;

  InputError expected(const std::string& what) const {
    if (rest_.empty()) return InputError(tr("expected {} at the end", what));
    return InputError(tr("expected {0} before '{1}'", what, rest_));
  }

  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_ = trim(rest_.substr(symbol.size()));
    return true;
  }

  void need(std::string_view symbol) {
    if (!take(symbol)) throw expected(fmt::format("'{}'", symbol));
  }

  Expression sum() {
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

  Expression product() {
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

  Expression factor() {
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

  Expression atom() {
    if (take("(")) {
      Expression inner = sum();
      need(")");
      return inner;
    }
    if (!rest_.empty() && is_digit(rest_[0])) return number();
    const std::string word = name();
    if (!is_one_of(word, {"min", "max", "len"}) || !take("(")) return lookup_(word);
    Expression result = word == "len" ? lookup_("len(" + name() + ")") : sum();
    if (word != "len" && !rest_.starts_with(',')) {
      throw InputError(
          tr("{} takes two or more values; put a space after the comma between them", word));
    }
    while (word != "len" && take(",")) {
      result = Expression::combine(word == "min" ? Kind::least : Kind::greatest, std::move(result),
                                   sum());
    }
    need(")");
    return result;
  }

  std::string name() {
    const std::string word(rest_.begin(),
                           std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
    if (word.empty()) throw InputError(tr("a number or a name is missing"));
    rest_.remove_prefix(word.size());
    return word;
  }

  bool digit_at(std::size_t index) const { return index < rest_.size() && is_digit(rest_[index]); }

  /// A comma belongs to a number only before exactly three digits.
  std::string digits() {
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
  std::optional<int> exponent() {
    if (!rest_.starts_with('e') && !rest_.starts_with('E')) return std::nullopt;
    const std::size_t start = rest_.find_first_not_of("+-", 1);
    if (start > 2 || !digit_at(start)) return std::nullopt;
    const bool negative = rest_[1] == '-';
    rest_.remove_prefix(start);
    const std::string size = digits();
    return (size.size() > 2 ? 99 : std::stoi(size)) * (negative ? -1 : 1);
  }

  Expression number() {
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
    for (const char digit : figures)
      result.number = std::min(result.number * 10 + digit - '0', huge);
    result.real = result.number % one != 0 || (has_point && !power);
    return result;
  }

  std::string_view rest_;
  const Lookup& lookup_;
};

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) &&
         std::all_of(text.begin(), text.end(), is_name_character);
}

Expression parse_expression(std::string_view text, const Lookup& lookup) {
  try {
    if (text.size() > longest_expression) {
      throw InputError(tr("it is longer than {} characters", longest_expression));
    }
    std::string plain(text);
    for (const auto& [typed, meant] : {std::pair{"**", "^"}, {"×", "*"}, {"−", "-"}}) {
      plain = replace_all(plain, typed, meant);
    }
    return ExpressionParser(plain, lookup).whole();
  } catch (const InputError& error) {
    throw InputError(tr("in '{}': {}", shorten(trim(text), 60), error.message()));
  }
}

}  // namespace grader::input
