#include "problems/inference/constraints/terms.hpp"

#include "support/base/error.hpp"

namespace grader::constraints {
namespace {

std::optional<Expression> number_in(const std::string& digits) {
  try {
    return input::parse_expression(digits, {});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Terms terms_of(const Outline& outline, const References& references) {
  Terms terms;
  for (const Reference& reference : references) {
    const Value& value = outline[reference.value];
    const ValueIds numbers = outline.find(reference.value, Value::Kind::number);
    const bool has_length = outline.has_length(reference.value);
    if (reference.is_length) {
      if (has_length) terms.push_back({outline.quantity(reference.value), false, reference.is_sum});
      if (value.kind == Value::Kind::row)
        terms.push_back({.expression = Expression::of(std::ssize(value.parts)), .is_width = true});
    } else if (numbers.empty() && has_length && outline.is_call && value.parent == 0 &&
               !reference.is_part) {
      terms.push_back({.expression = variable(reference.value), .is_loose = true});
    } else {
      for (const ValueId id : numbers)
        terms.push_back({variable(id), reference.is_absolute, reference.is_sum});
    }
  }
  return terms;
}

std::optional<Terms> TermReader::terms(std::size_t& at) {
  constexpr std::size_t longest = 40;
  std::size_t alone = at;
  const std::optional<References> references = mention(alone);
  std::size_t end = at;
  is_unknown_ = is_sum_ = false;
  const std::optional<Expression> expression = sum(end);
  if (!expression) return std::nullopt;
  const bool is_unknown =
      is_unknown_ || end - at > longest || is_one_of(sentence_[end].text, {"!", "^", "*", "/"});
  at = end;
  if (references && alone == end) return terms_of(outline_, *references);
  // Only `the sum of n * m` sums the whole.
  if (is_unknown ||
      (is_sum_ && !(references && !references->empty() && references->front().is_sum)))
    return Terms{};
  return Terms{{*expression, false, is_sum_}};
}

std::optional<Expression> TermReader::sum(std::size_t& at) {
  std::optional<Expression> result = product(at);
  while (result && sentence_[at].tag == Tag::sign && contains("+-", sentence_[at].text)) {
    std::size_t next = at + 1;
    std::optional<Expression> right = product(next);
    is_unknown_ = is_unknown_ || !right;
    if (!right) break;
    result = sentence_[at].text == "+" ? *result + *right : *result - *right;
    at = next;
  }
  return result;
}

std::optional<Expression> TermReader::product(std::size_t& at) {
  std::optional<Expression> result = power(at);
  while (result) {
    const Token& token = sentence_[at];
    const bool has_sign =
        token.tag == Tag::sign
            ? contains("*/%", token.text)
            : token.text == "x" && !token.is_glued && is_free_name(at) &&
                  (sentence_[at + 1].tag == Tag::open || sentence_.has({Tag::comparison}));
    // As in `2N` and `N(N-1)`.
    const bool is_implied =
        token.is_glued && (token.text == "(" || (token.tag == Tag::name && !is_free_name(at)));
    std::size_t next = at + (has_sign ? 1 : 0);
    const bool was_unknown = is_unknown_;
    const std::optional<Expression> right = has_sign || is_implied ? power(next) : std::nullopt;
    if (!right) {
      is_unknown_ = was_unknown;
      break;
    }
    using Kind = Expression::Kind;
    result = Expression::combine(token.text == "/"   ? Kind::divide
                                 : token.text == "%" ? Kind::remainder
                                                     : Kind::multiply,
                                 *result, *right);
    at = next;
  }
  return result;
}

std::optional<Expression> TermReader::power(std::size_t& at) {
  const bool is_negative = sentence_[at].tag == Tag::sign && sentence_[at].text == "-";
  std::size_t next = at + (is_negative ? 1 : 0);
  std::optional<Expression> result = atom(next);
  if (!result) return std::nullopt;
  if (std::size_t after = next + 1; sentence_[next].text == "^") {
    if (const std::optional<Expression> exponent = atom(after)) {
      result = Expression::combine(Expression::Kind::power, *result, *exponent);
      next = after;
    }
  }
  at = next;
  if (!is_negative) return result;
  return result->kind == Expression::Kind::number ? constant(-result->number)
                                                  : Expression::of(0) - *result;
}

/// `(n - 1)`, `min(n, m)` or `max(n, m)`.
std::optional<Expression> TermReader::bracketed(std::size_t& at) {
  constexpr int deepest = 5;
  const std::string& function = sentence_[at].text;
  std::size_t next = at + (sentence_[at].tag == Tag::open ? 1 : 2);
  if (depth_ == deepest) return std::nullopt;
  ++depth_;
  std::optional<Expression> result = sum(next);
  while (result && sentence_[at].tag != Tag::open && sentence_[next].tag == Tag::comma) {
    const std::optional<Expression> other = sum(++next);
    const auto kind = function == "min" ? Expression::Kind::least : Expression::Kind::greatest;
    result = other ? std::optional(Expression::combine(kind, *result, *other)) : std::nullopt;
  }
  --depth_;
  if (!result || sentence_[next].tag != Tag::close) return std::nullopt;
  at = next + 1;
  return result;
}

std::optional<Expression> TermReader::atom(std::size_t& at) {
  const Token& token = sentence_[at];
  if (token.tag == Tag::open ||
      (is_one_of(token.text, {"min", "max"}) && sentence_[at + 1].tag == Tag::open))
    return bracketed(at);
  if (token.tag == Tag::number) {
    const std::optional<Expression> number = number_in(sentence_[at++].text);
    is_unknown_ = is_unknown_ || !number;
    return constant(number ? number->number : 0);
  }
  const std::optional<References> references = mention(at);
  if (!references) return std::nullopt;
  const Terms found = terms_of(outline_, *references);
  is_unknown_ = is_unknown_ || found.size() != 1 || found[0].is_absolute;
  is_sum_ = is_sum_ || (found.size() == 1 && found[0].is_sum);
  return found.size() == 1 ? found[0].expression : Expression{};
}

}  // namespace grader::constraints
