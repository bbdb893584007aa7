// Edits of constants, variables and bounds.

#include <charconv>
#include <span>

#include "judging/repair/edits.hpp"
#include "judging/repair/patch.hpp"

namespace grader::repair {
namespace {

bool is_first_value(const SyntaxNode& node) {
  return node.parent->is(NodeKind::declarator, NodeKind::assignment) &&
         node.parent->children.size() > 1 && &node == node.parent->children.back();
}

bool is_target(const SyntaxNode& node) {
  const SyntaxNode& parent = *node.parent;
  return parent.is(NodeKind::update) || (parent.is(NodeKind::assignment) && node.role == "left") ||
         (parent.is(NodeKind::unary) && parent.op == "&") || parent.op == ">>";
}

/// An array's size, or the label of a `case`.
bool must_be_constant(const SyntaxNode& node) {
  return node.role == "size" || node.parent->is(NodeKind::group, NodeKind::macro);
}

/// A large constant that is wrong is likely to be so wherever it stands.
void change_everywhere(const SyntaxNode& node, std::int64_t value, EditList& list) {
  std::vector<const SyntaxNode*> uses;
  for (const SyntaxNode& other : list.tree.nodes()) {
    if (other.is(NodeKind::number) && other.text == node.text) uses.push_back(&other);
  }
  if (uses.size() < 2 || uses.size() > most_edits || uses.front() != &node) return;
  for (const std::int64_t other : {value * 10, value / 10, value + 1, value - 1}) {
    Edit edit = replacement(node, std::to_string(other));
    for (const SyntaxNode* use : std::span(uses).subspan(1))
      edit = edit + replacement(*use, std::to_string(other));
    list.add(edit, 2.2);
  }
}

void edit_integer(const SyntaxNode& node, EditList& list) {
  const std::string_view text = trim(node.text);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view suffix = text.substr(end - text.data());
  if (error != std::errc{} || value > INT32_MAX || value < -INT32_MAX ||
      suffix.find_first_not_of("lLuU.0f") != std::string::npos ||
      (node.parent->is(NodeKind::group) && node.role == "value"))
    return;
  const auto add = [&](std::int64_t other, double cost) {
    if (other >= 0 || node.role != "size")
      list.add(replacement(node, text, std::to_string(other) + std::string(suffix)), cost);
  };
  add(value + 1, 1.3);
  if (value >= 10 && value < INT32_MAX / 10) add(value * 10, 2);
  if (node.role == "size") return;
  add(value - 1, 1.3);
  if (node.parent->is(NodeKind::macro)) return;
  for (const std::int64_t other :
       {std::int64_t{0}, std::int64_t{1}, value + 2, value - 2, value / 10})
    add(other, other == 0 || other == 1 ? 2 : 3);
  if (is_first_value(node) && !node.parent->parent->is_loop()) {
    for (const std::int64_t extreme : {INT32_MAX, -INT32_MAX}) add(extreme, 2.8);
  }
  if (value >= 10) change_everywhere(node, value, list);
  std::set<std::string_view> others;
  for (const SyntaxNode& other : list.tree.nodes()) {
    if (other.is(NodeKind::number) && value > 2 && others.size() < 6 &&
        others.insert(other.text).second)
      list.add(replacement(node, std::string(other.text)), 3);
  }
}

/// Puts other variables in the place of a constant or a variable.
void use_variables(const SyntaxNode& node, const Variable* own, double cost, EditList& list) {
  const ValueKind kind = list.variables.kind_of(node);
  if (list.language.is_typed && kind == ValueKind::unknown) return;
  for (const Variable* other :
       list.variables_at(node, list.language.is_typed ? kind : ValueKind::unknown)) {
    const bool is_alike =
        other->type == (own != nullptr ? own->type : list.variables.type_of(node));
    if ((other->is_constant && is_target(node)) ||
        (list.language.is_typed && !is_alike && !(is_number(kind) && list.language.narrows_freely)))
      continue;
    list.add(replacement(node, std::string(other->name)), cost + (is_alike ? 0 : 0.6));
    if (kind_of(other->type) == ValueKind::sequence && !list.words.length.empty() &&
        !is_target(node) && list.may_be(node, ValueKind::integer))
      list.add(replacement(node, filled(list.words.length, {std::string(other->name)})),
               cost + 0.6);
  }
}

/// A name that nothing defines may be a slip for another, or the true name of a parameter.
void edit_unknown_name(const SyntaxNode& node, EditList& list) {
  const bool is_called = node.role == "function";
  for (const Variable* other : list.variables.visible_at(node)) {
    if (other->is_function != is_called) continue;
    list.add(replacement(node, std::string(other->name)), is_called ? 3.5 : 1);
    if (!other->is_parameter) continue;
    Edit renaming = replacement(*other->identifier, std::string(node.text));
    renaming.place = &node;
    list.add(renaming, 1.1);
  }
}

/// As in `a = a + 1`, where both should be `b`.
void rename_in_assignment(const SyntaxNode& target, EditList& list) {
  const SyntaxNode& value = *target.parent->children.back();
  const auto again = std::ranges::find(value.children, target.text, &SyntaxNode::text);
  if (again == value.children.end()) return;
  for (const Variable* other : list.variables_at(target, list.variables.kind_of(target))) {
    const std::string name(other->name);
    if (!other->is_constant &&
        (!list.language.is_typed || other->type == list.variables.type_of(target)))
      list.add(replacement(target, name) + replacement(**again, name), 2);
  }
}

void edit_name(const SyntaxNode& node, EditList& list) {
  if (node.parent->is(NodeKind::assignment) && node.role == "left")
    rename_in_assignment(node, list);
  const Variable* own = list.variables.meant_by(node);
  if (own == nullptr) {
    if (!list.language.is_typed && node.role != "name" && node.role != "attribute" &&
        node.role != "object")
      edit_unknown_name(node, list);
    if (node.text == "EOF") list.add(replacement(node, R"('\n')"), 2);
    return;
  }
  const bool is_declared_here =
      own->identifier == &node && !own->declaration->is(NodeKind::assignment);
  if (is_declared_here || must_be_constant(node)) return;
  if (own->is_function) {
    for (const Variable* other : list.variables.visible_at(node)) {
      if (other->is_function && !list.language.is_typed && !other->declaration->holds(node))
        list.add(replacement(node, std::string(other->name)), 2.4);
    }
    return;
  }
  use_variables(node, own, 2, list);
  if (!is_target(node) && list.may_be(node, ValueKind::integer) &&
      node.parent->is(NodeKind::binary, NodeKind::assignment)) {
    for (const char* constant : {"0", "1"}) list.add(replacement(node, constant), 3);
  }
}

/// Whether `+ 1` may follow the node as it stands.
bool is_bound(const SyntaxNode& node, const EditList& list) {
  using enum NodeKind;
  const SyntaxNode& parent = *node.parent;
  const bool is_sum = node.is(binary) && is_one_of(node.op, list.words.arithmetic);
  if (!node.is(identifier, call, index, member, parentheses) && !is_sum) return false;
  if ((is_sum && node.children.back()->is(number) && (node.op == "+" || node.op == "-")) ||
      is_target(node) || !list.may_be(node, ValueKind::integer))
    return false;
  if (parent.is(arguments)) {
    const Variable* function = list.variables.meant_by(*parent.parent->children.front());
    const std::string_view heading = function != nullptr ? function->declaration->text : "";
    return parent.parent->callee() != "swap" &&
           !contains(heading.substr(0, heading.find(')')), "&");
  }
  return (parent.is(binary) && (is_comparison(parent.op) || parent.op == "<<") &&
          node.role != "left") ||
         (parent.is(index) && &node != parent.children.front()) || parent.is(return_statement) ||
         parent.type == "subscript_argument_list" || parent.type == "slice" ||
         node.role == "size" || is_first_value(node);
}

}  // namespace

void edit_values(const SyntaxNode& node, EditList& list) {
  using enum NodeKind;
  if (node.is(number) || (node.parent->is(macro) && node.role == "value")) edit_integer(node, list);
  if (node.is(number) && !must_be_constant(node) && node.inside(function, block, loop) != nullptr)
    use_variables(node, nullptr, 3, list);
  if (node.is(boolean) && node.role != "condition" && node.parent->role != "condition") {
    const bool is_true = lower_case(node.text) == "true";
    const bool is_capital = node.text[0] == 'T' || node.text[0] == 'F';
    list.add(
        replacement(node, is_capital ? (is_true ? "False" : "True") : (is_true ? "false" : "true")),
        1.3);
  }
  if (node.is(identifier)) edit_name(node, list);
  if (is_bound(node, list)) {
    for (const char* step : {" + 1", " - 1"})
      list.add(replacement(node, std::string(node.text) + step), 1.7);
  }
  if (node.is(identifier) && node.parent->is(index) && node.role == "value" &&
      !list.language.is_typed)
    list.add(replacement(*node.parent, std::string(node.text)), 3);
  if (node.is(identifier) && !list.language.is_typed && node.parent->is(binary) &&
      is_comparison(node.parent->op)) {
    for (const char* part : {"[0]", "[1]"})
      list.add(replacement(node, std::string(node.text) + part), 3);
  }
}

}  // namespace grader::repair
