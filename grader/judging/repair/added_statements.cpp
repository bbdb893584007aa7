// Edits that add a statement.

#include "judging/repair/edits.hpp"

namespace grader::repair {
namespace {

/// The place before or after a statement.
class Gap {
 public:
  using Insert = Edit (*)(const SyntaxTree&, const SyntaxNode&, const std::string&);

  Gap(const SyntaxNode& statement, Insert insert, EditList& list)
      : statement_(statement), insert_(insert), list_(list) {}

  void add(const std::string& code, double cost) const {
    const double braces = statement_.is_listed() ? 0 : 0.6;
    list_.add(insert_(list_.tree, statement_, list_.statement(code)), cost + braces);
  }

  /// `pattern` with each integer variable in turn.
  void add_for_integers(std::string_view pattern, double cost) const {
    for (const Variable* variable : list_.variables_at(statement_, ValueKind::integer)) {
      if (!variable->is_constant && variable->scope != &statement_)
        add(filled(pattern, {std::string(variable->name)}), cost);
    }
  }

  void add_separators(double cost) const {
    const auto prints = [&](const std::string& name) {
      return contains(list_.tree.source(), name);
    };
    if (std::ranges::none_of(list_.language.printers, prints)) return;
    const bool uses_printf = list_.language.has_c_strings && !prints("cout");
    const std::string pattern = uses_printf ? "printf($0)" : list_.words.print_text;
    add(replace_all(filled(pattern, {R"("\n")"}), R"("\n", end="")", ""), cost);
    add(filled(pattern, {R"(" ")"}), cost + 1.2);
  }

  void add_string_ends(double cost) const {
    if (!list_.language.has_c_strings) return;
    for (const Variable* text : list_.variables_at(statement_, ValueKind::text)) {
      if (!text->is_constant && text->type.starts_with("char"))
        add_for_integers(std::string(text->name) + R"([$0] = '\0')", cost);
    }
  }

  /// Statements that the function has elsewhere.
  void add_copies(double cost) const {
    constexpr std::size_t most = 14;
    const auto visible = list_.variables.visible_at(statement_);
    const std::function<bool(const SyntaxNode&)> fits = [&](const SyntaxNode& node) {
      const Variable* variable = list_.variables.meant_by(node);
      return (variable == nullptr || std::ranges::count(visible, variable) > 0) &&
             std::ranges::all_of(node.children,
                                 [&](const SyntaxNode* part) { return fits(*part); });
    };
    std::set<std::string_view> seen;
    for (const SyntaxNode& other : list_.tree.nodes()) {
      const bool is_near = std::abs(other.line - statement_.line) < 40;
      if (!other.is(NodeKind::expression_statement, NodeKind::if_statement) ||
          !other.is_statement() || !is_near ||
          other.inside(NodeKind::function) != statement_.inside(NodeKind::function) ||
          other.text.size() > 120 ||
          contains_any(other.text, {"break", "continue", "\"\"\"", "elif"}) || !fits(other) ||
          seen.size() == most || !seen.insert(other.text).second)
        continue;
      const std::string indent = "\n" + std::string(indent_of(list_.tree, other));
      list_.add(insert_(list_.tree, statement_, replace_all(other.text, indent, "\n")),
                cost + (other.is_simple() ? 0 : 0.4));
    }
  }

 private:
  const SyntaxNode& statement_;
  Insert insert_;
  EditList& list_;
};

bool is_body_of(const SyntaxNode& statement, auto... kinds) {
  const SyntaxNode& body = statement.parent->is(NodeKind::block) ? *statement.parent : statement;
  return body.parent->is(kinds...);
}

bool leaves(const SyntaxNode& node, const SyntaxNode& loop) {
  if (&node != &loop && (node.is_loop() || node.op == "switch")) return false;
  return node.op == "break" ||
         std::ranges::any_of(node.children, [&](const auto* part) { return leaves(*part, loop); });
}

/// Whether the next statement can be reached from it. Java refuses one that cannot.
bool can_complete(const SyntaxNode& statement) {
  if (statement.is(NodeKind::jump, NodeKind::return_statement) || statement.op == "throw")
    return false;
  if (!statement.is(NodeKind::loop) || leaves(statement, statement)) return true;
  const SyntaxNode* condition = statement.child("condition");
  return condition != nullptr && condition->text != "(true)";
}

/// For an empty list, which a function that takes one often forgets.
void add_guards(const SyntaxNode& statement, EditList& list) {
  for (const Variable* parameter : list.variables_at(statement, ValueKind::sequence)) {
    if (!parameter->is_parameter || kind_of(parameter->type) != ValueKind::sequence) continue;
    const std::string name(parameter->name);
    const std::string test = filled(list.words.is_empty, {name});
    const std::string start =
        list.language.is_indented ? "if " + test + ":\n    return " : "if (" + test + ") return ";
    for (const std::string& value :
         Strings{"0", "-1", list.words.false_word, list.words.true_word, name})
      list.add(insertion_before(list.tree, statement, list.statement(start + value)), 2);
  }
}

void add_before(const SyntaxNode& statement, EditList& list) {
  using enum NodeKind;
  const Gap gap(statement, insertion_before, list);
  const SyntaxNode* previous = statement.is_listed() ? statement.sibling(-1) : nullptr;
  const bool follows_comment = previous != nullptr && previous->is(expression_statement) &&
                               previous->children.front()->is(string);
  if (is_body_of(statement, function) && (previous == nullptr || follows_comment) &&
      !list.language.is_typed &&
      !(statement.is(expression_statement) && statement.children.front()->is(string)))
    add_guards(statement, list);
  if (!statement.is_loop() || !statement.is_listed()) return;
  gap.add_for_integers("$0 = 0", 2.6);
  gap.add_for_integers("$0 = 1", 3.6);
  for (const Variable& variable : list.variables.all()) {
    // A loop that never runs leaves these unset.
    if (!list.language.is_indented || !statement.holds(*variable.identifier)) continue;
    for (const std::string& value : Strings{"0", "-1", list.words.false_word})
      gap.add(fmt::format("{} = {}", variable.name, value), 2.2);
  }
}

void add_after(const SyntaxNode& statement, EditList& list) {
  using enum NodeKind;
  const Gap gap(statement, insertion_after, list);
  const bool is_last = !statement.is_listed() || statement.sibling(1) == nullptr;
  const bool ends_block = is_last || statement.sibling(1)->is(return_statement, jump);
  const SyntaxNode* repeater = statement.inside(loop, for_each, function);
  const bool is_in_loop = repeater != nullptr && repeater->is_loop();
  const bool prints =
      statement.is(expression_statement) && list.printer_of(*statement.children.front()) != nullptr;
  if (!ends_block && !statement.is_loop() && !prints) return;
  gap.add_separators(statement.is_loop() || !is_in_loop ? 1.4 : 2.4);
  if (!ends_block && !statement.is_loop()) return;
  if (statement.is_loop()) {
    gap.add_string_ends(1.6);
    gap.add_copies(3);
  }
  const double cost = is_body_of(statement, loop) ? 2.6 : 3.4;
  const bool is_indented = list.language.is_indented;
  gap.add_for_integers(is_indented ? "$0 += 1" : "$0++", cost);
  gap.add_for_integers(is_indented ? "$0 -= 1" : "$0--", cost + 0.3);
  if (is_in_loop) {
    gap.add_for_integers("$0 = 0", 3.2);
    if (!statement.is_loop()) gap.add_copies(4);
    if (is_last && !is_body_of(statement, loop, for_each)) gap.add("break", 2.4);
  }
  if (statement.parent->is(group) && statement.parent->parent != nullptr && is_last)
    gap.add("break", 1);
  if (!is_in_loop && !list.words.print_value.empty() &&
      (!list.language.has_c_strings ||
       contains(list.tree.source(), list.words.true_word == "1" ? "stdio" : "cout")))
    gap.add_for_integers(list.words.print_value, 3.4);
  if (!is_last || statement.inside(function) == nullptr) return;
  for (const auto& [value, own_cost] : return_values(statement, list))
    gap.add("return " + value, own_cost + (is_body_of(statement, function) ? -0.6 : 1.4));
}

}  // namespace

std::vector<std::pair<std::string, double>> return_values(const SyntaxNode& statement,
                                                          const EditList& list) {
  const auto function = std::ranges::find(
      list.variables.all(), statement.inside(NodeKind::function), &Variable::declaration);
  const bool is_typed = list.language.is_typed;
  if (is_typed && (function == list.variables.all().end() || function->name == "main")) return {};
  const ValueKind kind = is_typed ? kind_of(function->type) : ValueKind::unknown;
  std::vector<std::pair<std::string, double>> values;
  if (!is_typed || kind == ValueKind::integer) values = {{"0", 1.8}, {"1", 2.4}, {"-1", 2.4}};
  if (!is_typed || kind == ValueKind::boolean)
    values.insert(values.end(), {{list.words.true_word, 1.8}, {list.words.false_word, 1.8}});
  if (is_typed && kind == ValueKind::unknown) return values;
  // What the statement itself sets is in reach after it.
  const SyntaxNode* last = &statement;
  while (!is_typed && !last->children.empty()) last = last->children.back();
  for (const Variable* variable : list.variables_at(*last, kind)) {
    const std::string name(variable->name);
    if (is_typed && variable->scope == &statement) continue;
    values.emplace_back(name, 2.2);
    if (is_typed) continue;
    if (kind_of(variable->type) == ValueKind::sequence) {
      values.emplace_back(filled(list.words.length, {name}), 1.9);
      values.emplace_back(filled(list.words.length, {name}) + " " + list.words.equals + " 1", 3.2);
    } else {
      values.emplace_back(name + " + 1", 2.6);
      values.emplace_back(name + " " + list.words.equals + " 1", 3);
    }
  }
  return values;
}

void add_statements(const SyntaxNode& statement, EditList& list) {
  if (statement.is(NodeKind::if_statement) && !statement.is_listed()) return;
  add_before(statement, list);
  if (can_complete(statement)) add_after(statement, list);
}

}  // namespace grader::repair
