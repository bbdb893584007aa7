// Edits that give a variable a first value, or a wider type.

#include "judging/repair/edits.hpp"

namespace grader::repair {
namespace {

void set_first_value(const Variable& variable, EditList& list) {
  const SyntaxNode* declarator = variable.identifier;
  while (declarator->parent != variable.declaration) declarator = declarator->parent;
  if (variable.is_function || declarator->child("value") != nullptr) return;
  const auto set_to = [&](const char* value, double cost) {
    list.add(replacement(*declarator, fmt::format("{} = {}", declarator->text, value)), cost);
  };
  if (is_number(kind_of(variable.type))) {
    set_to("0", 1.2);
    set_to("1", 2.4);
  }
  const SyntaxNode* size = declarator->child("size");
  const Variable* length = size != nullptr ? list.variables.meant_by(*size) : nullptr;
  if (size != nullptr && (size->is(NodeKind::number) || (length != nullptr && length->is_constant)))
    set_to("{0}", 1.4);
}

/// Whether that use of a variable would not compile with the wider type.
bool forbids(const SyntaxNode& use, bool turns_real, const EditList& list) {
  using enum NodeKind;
  const SyntaxNode* value = &use;
  while (value->parent->is(parentheses) ||
         (value->parent->is(index) && value == value->parent->children.front()) ||
         (value->parent->is(binary) && is_one_of(value->parent->op, {"+", "-", "*", "/"})))
    value = value->parent;
  const SyntaxNode& whole = *value->parent;
  const bool is_position = whole.op == "[";
  if (turns_real && (is_position || whole.op.starts_with('%'))) return true;
  if (list.language.narrows_freely) return false;
  const bool is_stored = whole.is(assignment, declarator) && whole.op == "=" &&
                         value != whole.children.front() &&
                         whole.children.front()->text != use.text &&
                         list.variables.type_of(*whole.children.front()) == "int";
  return is_position || is_stored || (whole.is(arguments) && list.printer_of(whole) == nullptr);
}

void widen(const Variable& variable, const SyntaxNode& type, double cost, EditList& list) {
  if (variable.type != type.text && (type.text == "char" || !list.language.narrows_freely)) return;
  for (auto [wider, end] = list.language.wider.equal_range(std::string(type.text)); wider != end;
       ++wider) {
    const bool turns_real =
        kind_of(wider->second) == ValueKind::real && kind_of(wider->first) != ValueKind::real;
    const auto is_obstacle = [&](const SyntaxNode& use) {
      const Variable* used = list.variables.meant_by(use);
      return used != nullptr && used->declaration == variable.declaration &&
             forbids(use, turns_real, list);
    };
    if (std::ranges::any_of(list.tree.nodes(), is_obstacle)) continue;
    list.add(with_formats_for(variable, wider->second, replacement(type, wider->second), list),
             cost + (turns_real ? 0.4 : 0));
  }
}

}  // namespace

void edit_declaration(const Variable& variable, EditList& list) {
  const SyntaxNode& declaration = *variable.declaration;
  const SyntaxNode* type = declaration.child("type");
  if (!list.language.is_typed || type == nullptr || variable.name == "main") return;
  const bool is_local =
      declaration.is(NodeKind::declaration) && declaration.inside(NodeKind::function) != nullptr;
  if (is_local) set_first_value(variable, list);
  widen(variable, *type, is_local ? 2 : 3, list);
}

}  // namespace grader::repair
