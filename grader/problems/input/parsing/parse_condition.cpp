#include "problems/input/parsing/parse_fields.hpp"

namespace grader::input {

Requirement parse_condition(const Node& node, Declarations& declared) {
  std::string text = node.text();
  for (const auto& [sign, typed] : {std::pair{"≤", "<="}, {"≥", ">="}, {"≠", "!="}})
    text = replace_all(text, sign, typed);
  const std::size_t at = text.find_first_of("<>=!");
  const bool has_equals = at != std::string::npos && text[at + 1] == '=';
  const std::size_t after = at + (has_equals ? 2 : 1);
  if (at == std::string::npos || (text[at] == '!' && !has_equals) ||
      text.find_first_of("<>=!", after) != std::string::npos) {
    throw node.error(
        tr("expected one comparison, such as n * m <= 1e6; anything more takes a 'validator'"));
  }
  Expression left = declared.expression(node, text.substr(0, at));
  Expression right = declared.expression(node, text.substr(after));
  const std::map<std::string, std::string> signs{
      {"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"==", "="}};
  const std::string sign = text.substr(at, after - at);
  const Message rule = verbatim(
      fmt::format("{} {} {}", left.text(), has_equals ? signs.at(sign) : sign, right.text()));

  const Expression least_step{Expression::Kind::number, 1};
  if (text[at] == '>') std::swap(left, right);
  if (text[at] != '!' && left.kind != Expression::Kind::remainder)
    declared.mark_as_traded(left, true);
  const Expression distance =
      Expression::combine(Expression::Kind::greatest, left - right, right - left);
  Expression excess = has_equals ? left - right : left - right + least_step;
  if (text[at] == '=') excess = distance;
  if (text[at] == '!') excess = least_step - distance;
  declared.require(node, excess, Expression::of(0), rule);
  declared.state(rule);
  return {excess, rule, node.place()};
}

}  // namespace grader::input
