#include "judging/repair/literal.hpp"

#include "support/base/display.hpp"

namespace grader::repair {
namespace {

/// Of the conversion or the field that `text` starts with, or 0.
std::size_t field_length(std::string_view text, const Literal& literal) {
  if (literal.has_braces && (text.starts_with('{') || text.starts_with("${")))
    return text.find('}') + 1;
  if (!literal.has_conversions || !text.starts_with('%') || text.starts_with("%n")) return 0;
  if (text.starts_with("%[")) return text.find(']') + 1;
  return text.find_first_not_of("-+ #*.0123456789lhzL", 1) + 1;
}

}  // namespace

const SyntaxNode* formatting_call(const SyntaxNode& literal) {
  const SyntaxNode& parent = *literal.parent;
  if (!parent.is(NodeKind::arguments)) return nullptr;
  const std::string_view name = parent.parent->callee();
  const auto is_string = [](const SyntaxNode* node) { return node->is(NodeKind::string); };
  const auto first = std::ranges::find_if(parent.children, is_string);
  const bool takes_format = contains_any(name, {"printf", "scanf"}) ||
                            (name == "format" && parent.parent->text.starts_with("String"));
  return takes_format && first != parent.children.end() && *first == &literal ? parent.parent
                                                                              : nullptr;
}

std::optional<Literal> Literal::of(const SyntaxNode& node) {
  const std::size_t quote = node.text.find_first_of("\"'`");
  if (quote == std::string_view::npos || contains(node.text, "\n") || node.text.size() < quote + 2)
    return std::nullopt;
  Literal literal{
      std::string(node.text.substr(0, quote + 1)), std::string(1, node.text[quote]), {""}, {}};
  if (contains_any(literal.opening, {"r", "R"}) ||
      node.text.substr(quote).starts_with(std::string(3, node.text[quote])))
    return std::nullopt;
  literal.has_conversions =
      formatting_call(node) != nullptr || (node.parent->op == "%" && node.role == "left") ||
      (node.parent->is(NodeKind::conditional) && node.parent->parent->parent->callee() == "printf");
  literal.has_braces =
      contains_any(literal.opening, {"f", "`"}) || node.parent->text.ends_with(".format");
  std::string_view rest = node.text.substr(quote + 1, node.text.size() - quote - 2);
  while (!rest.empty()) {
    const bool is_pair = rest.starts_with('\\') || rest.starts_with("%%") || rest.starts_with("{{");
    const std::size_t length = is_pair ? 0 : field_length(rest, literal);
    const std::string_view part = rest.substr(0, length > 0 ? length : (is_pair ? 2 : 1));
    if (length == 0) literal.texts.back() += part;
    if (length > 0) literal.fields.emplace_back(part);
    if (length > 0) literal.texts.emplace_back();
    rest.remove_prefix(part.size());
  }
  return literal;
}

std::string Literal::spelt() const {
  std::string text = opening + texts.front();
  for (std::size_t i = 0; i < fields.size(); ++i) text += fields[i] + texts[i + 1];
  return text + closing;
}

std::string Literal::escaped(std::string_view text) const {
  std::string spelling;
  for (const char c : text) {
    if (c == '\\' || c == closing.front() || (c == '$' && closing == "`")) spelling += '\\';
    if ((c == '%' && has_conversions) || ((c == '{' || c == '}') && has_braces && closing != "`"))
      spelling += c;
    spelling += c == '\n' ? "\\n" : (c == '\t' ? "\\t" : std::string(1, c));
  }
  return printable_line(spelling);
}

}  // namespace grader::repair
