// Edits that remove, move or reshape a statement.

#include "judging/repair/edits.hpp"

namespace grader::repair {
namespace {

/// Without the indentation of its first line.
std::string code_of(const SyntaxNode& statement, const EditList& list) {
  return replace_all(statement.text, "\n" + std::string(indent_of(list.tree, statement)), "\n");
}

/// The nearest `if` or loop around it, within its function, that stands in a list of statements.
const SyntaxNode* owner_of(const SyntaxNode& statement) {
  using enum NodeKind;
  const SyntaxNode* owner = statement.inside(if_statement, loop, for_each, function);
  while (owner != nullptr && !owner->is(function) && !owner->is_listed())
    owner = owner->inside(if_statement, loop, for_each, function);
  return owner != nullptr && !owner->is(function) ? owner : nullptr;
}

/// An `else` that holds nothing more goes with it.
Edit taking_out(const SyntaxNode& statement, const EditList& list) {
  const SyntaxNode* whole = &statement;
  if (whole->parent->is(NodeKind::block) && whole->parent->children.size() == 1)
    whole = whole->parent;
  if (!whole->parent->is(NodeKind::else_clause)) return removal(list.tree, statement);
  Edit edit = removal(list.tree, *whole->parent);
  edit.scope = whole->parent->parent;
  edit.place = &statement;
  return edit;
}

/// Whether all the variables in it mean the same at `place`.
bool can_stand_at(const SyntaxNode& node, const SyntaxNode& place, const EditList& list) {
  const Variable* variable = list.variables.meant_by(node);
  if (variable != nullptr && list.language.is_typed &&
      !(variable->scope->holds(place) && variable->scope != &place &&
        variable->identifier->begin < place.begin) &&
      variable->scope->type != "class_body")
    return false;
  return std::ranges::all_of(node.children,
                             [&](const auto* part) { return can_stand_at(*part, place, list); });
}

const SyntaxNode* last_in_body(const SyntaxNode& loop) {
  const SyntaxNode* body = loop.child("body");
  if (body == nullptr || !body->is(NodeKind::block)) return body;
  return body->children.empty() ? nullptr : body->children.back();
}

void move(const SyntaxNode& statement, EditList& list) {
  const std::string code = code_of(statement, list);
  const auto move_to = [&](const SyntaxNode* place, auto insert, double cost) {
    if (place == nullptr || !place->is_statement() || !can_stand_at(statement, *place, list))
      return;
    Edit edit = taking_out(statement, list) + insert(list.tree, *place, code);
    if (edit.scope->holds(*place) && edit.scope->begin == place->begin &&
        edit.scope->parent != nullptr)
      edit.scope = edit.scope->parent;
    list.add(std::move(edit), cost);
  };
  const bool jumps = statement.is(NodeKind::jump, NodeKind::return_statement);
  const SyntaxNode* owner = owner_of(statement);
  for (int level = 0; owner != nullptr && level < 3; owner = owner_of(*owner), ++level) {
    if (statement.is(NodeKind::jump) && owner->is_loop()) break;
    if (!jumps || !list.language.is_typed || owner->sibling(1) == nullptr || owner->is_loop())
      move_to(owner, insertion_after, 2 + 0.3 * level - (owner->is_loop() ? 0.4 : 0));
    if (!jumps) move_to(owner, insertion_before, 2.6 + 0.3 * level);
  }
  if (!statement.is_listed() || (jumps && list.language.is_typed)) return;
  const SyntaxNode* previous = statement.sibling(-1);
  const SyntaxNode* next = statement.sibling(1);
  move_to(previous, insertion_before, 2.6);
  if (next != nullptr && !next->is_simple()) move_to(next, insertion_after, 2.8);
  if (next != nullptr && next != statement.parent->children.back())
    move_to(statement.parent->children.back(), insertion_after, 3.2);
  if (previous != nullptr && previous->is_loop())
    move_to(last_in_body(*previous), insertion_after, 2.4);
  if (previous != nullptr && previous->is(NodeKind::if_statement) &&
      previous->child("alternative") == nullptr) {
    const SyntaxNode* body = previous->child("consequence");
    move_to(body->is(NodeKind::block) && !body->children.empty() ? body->children.back() : body,
            insertion_after, 2.6);
  }
  // A value that must be set anew in each turn of a loop.
  for (; next != nullptr && !next->is_loop(); next = next->sibling(1)) continue;
  const SyntaxNode* body = next != nullptr ? next->child("body") : nullptr;
  if (body != nullptr && body->is(NodeKind::block) && !body->children.empty())
    move_to(body->children.front(), insertion_before, 2.6);
}

void edit_if(const SyntaxNode& statement, EditList& list) {
  const SyntaxNode* previous = statement.is_listed() ? statement.sibling(-1) : nullptr;
  const bool is_indented = list.language.is_indented;
  if (previous != nullptr && previous->is(NodeKind::if_statement) &&
      (is_indented ? !previous->children.back()->is(NodeKind::else_clause)
                   : !contains(previous->text, "else"))) {
    Edit edit = replacement(statement, statement.op, is_indented ? "elif" : "else if");
    edit.scope = statement.parent;
    list.add(edit, 2);
  }
  if (statement.op == "elif") list.add(replacement(statement, statement.op, "if"), 2.4);
  if (const SyntaxNode* clause = statement.parent;
      clause->is(NodeKind::else_clause) && clause->parent->is_listed())
    list.add({{{clause->begin, statement.begin, ""}}, clause->parent, &statement}, 2.4);
  if (statement.child("alternative") == nullptr && statement.op == "if")
    list.add(replacement(statement, statement.op, "while"), 3);
}

void edit_return(const SyntaxNode& statement, EditList& list) {
  for (const auto& [value, cost] : return_values(statement, list)) {
    list.add(statement.children.empty() ? replacement(statement, statement.op, "return " + value)
                                        : replacement(*statement.children.front(), value),
             cost);
  }
}

}  // namespace

void edit_statement(const SyntaxNode& statement, EditList& list) {
  using enum NodeKind;
  if (statement.is(declaration) ||
      (statement.is(expression_statement) && statement.children.front()->is(string)))
    return;
  if (statement.is(empty_statement)) {
    // As in `if (a > b);`
    if (!statement.is_listed() && statement.parent->is_listed() &&
        statement.parent->sibling(1) != nullptr && !statement.parent->sibling(1)->is(declaration))
      list.add({{{statement.begin, statement.end(), ""}}, statement.parent->parent, &statement},
               0.8);
    return;
  }
  const SyntaxNode* printer =
      statement.is(expression_statement) ? list.printer_of(*statement.children.front()) : nullptr;
  if (!statement.is(return_statement) || !list.language.is_typed ||
      owner_of(statement) != nullptr) {
    Edit edit =
        statement.type == "elif_clause" ? replacement(statement, "") : taking_out(statement, list);
    list.add(edit, printer != nullptr ? 0.8 : (statement.is_simple() ? 1.8 : 2.6));
  }
  if (statement.is_simple() || (statement.is(if_statement) && statement.is_listed()))
    move(statement, list);
  if (statement.is(if_statement)) edit_if(statement, list);
  if (statement.op == "while") list.add(replacement(statement, statement.op, "if"), 3);
  if (statement.is(jump))
    list.add(replacement(statement, statement.op, statement.op == "break" ? "continue" : "break"),
             2);
  if (statement.is(return_statement)) edit_return(statement, list);
  if (printer != nullptr && printer->is(call)) {
    for (const SyntaxNode* value : printer->children.back()->children) {
      if (value->is(call)) list.add(replacement(*printer, std::string(value->text)), 1.4);
    }
  }
  if (list.language.is_typed || !statement.is(expression_statement) ||
      statement.inside(function) == nullptr)
    return;
  const SyntaxNode& expression = *statement.children.front();
  const auto& values = printer != nullptr ? printer->children.back()->children : statement.children;
  if (!expression.is(assignment, update) && values.size() == 1)
    list.add(replacement(expression, "return " + std::string(values.front()->text)), 1.4);
}

}  // namespace grader::repair
