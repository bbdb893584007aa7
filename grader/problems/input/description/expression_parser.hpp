#pragma once

#include <optional>

#include "problems/input/description/expression.hpp"
#include "support/base/error.hpp"

namespace grader::input {

/// Reads one expression or one condition. Throws InputError.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, Lookup lookup)
      : written_(text), lookup_(std::move(lookup)) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  Expression whole(bool is_condition);

 protected:
  using Kind = Expression::Kind;

  /// What starts with `word`, which has just been taken, if it is more than arithmetic.
  virtual std::optional<Expression> special(const std::string& /*word*/) { return std::nullopt; }

  /// An expression, or conditions with `or` between them.
  Expression either();
  std::string name();

  bool take(std::string_view symbol);
  bool take_word(std::string_view word);
  void need(std::string_view symbol);

  /// Refuses what is only a number.
  static Expression condition(Expression expression);

  std::string_view rest_;

 private:
  InputError expected(const std::string& what) const;
  Expression both();
  Expression comparison();
  std::optional<Kind> comparison_sign();
  Expression sum();
  Expression product();
  Expression factor();
  Expression atom();
  Expression call(const std::string& function);
  Expression literal();
  bool digit_at(std::size_t index) const;
  std::string digits();
  std::optional<int> exponent();
  Expression number();

  std::string_view written_;
  std::string plain_;  ///< with every sign in ASCII
  Lookup lookup_;
};

}  // namespace grader::input
