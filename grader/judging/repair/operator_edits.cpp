// Edits of operators, conditions and calls.

#include "judging/repair/edits.hpp"

namespace grader::repair {
namespace {

std::string as_operand(const SyntaxNode& node) {
  const bool is_compound = node.is(NodeKind::binary, NodeKind::conditional, NodeKind::assignment);
  return is_compound ? fmt::format("({})", node.text) : std::string(node.text);
}

void change_operator(const SyntaxNode& node, const std::string& op, double cost, EditList& list) {
  list.add(replacement(node, node.op, op), cost);
}

void swap(const SyntaxNode& one, const SyntaxNode& other, double cost, EditList& list) {
  if (one.text == other.text ||
      (list.language.is_typed && list.variables.type_of(one) != list.variables.type_of(other)))
    return;
  list.add(replacement(one, std::string(other.text)) + replacement(other, std::string(one.text)),
           cost);
}

bool is_numeric(const SyntaxNode& node, const EditList& list) {
  return is_number(list.variables.kind_of(node)) || list.may_be(node, ValueKind::integer);
}

void edit_comparison(const SyntaxNode& node, EditList& list) {
  const SyntaxNode& left = *node.children.front();
  const SyntaxNode& right = *node.children.back();
  const bool is_ordered =
      node.op[0] == '<' || node.op[0] == '>' || is_numeric(left, list) || is_numeric(right, list);
  for (const std::string& op :
       Strings{"<", "<=", ">", ">=", list.words.equals, list.words.differs}) {
    if (is_ordered || op[0] == '=' || op[0] == '!')
      change_operator(node, op, op[0] == node.op[0] ? 1 : 1.6, list);
  }
  if (left.is(NodeKind::binary) && is_comparison(left.op)) {
    list.add(replacement(left, fmt::format("{} {} {}", left.text, list.words.and_word,
                                           left.children.back()->text)),
             1);
  }
  // As in `c = getchar() != EOF`.
  const SyntaxNode* statement = node.statement();
  if (node.parent->is(NodeKind::assignment) && statement != nullptr && statement->is_loop()) {
    const std::string_view target = node.parent->children.front()->text;
    list.add(replacement(*node.parent,
                         fmt::format("({} = {}) {} {}", target, left.text, node.op, right.text)),
             1);
  }
}

void edit_logic(const SyntaxNode& node, EditList& list) {
  const SyntaxNode& left = *node.children.front();
  const SyntaxNode& right = *node.children.back();
  change_operator(node, node.op == list.words.and_word ? list.words.or_word : list.words.and_word,
                  1.2, list);
  list.add(replacement(node, std::string(left.text)), 2);
  list.add(replacement(node, std::string(right.text)), 2);
  list.add(replacement(node, fmt::format("{} {} {}", right.text, node.op, left.text)), 2.5);
  // As in `a == 1 or 2`.
  if (left.is(NodeKind::binary) && is_comparison(left.op) &&
      !right.is(NodeKind::binary, NodeKind::parentheses))
    list.add(replacement(right,
                         fmt::format("{} {} {}", left.children.front()->text, left.op, right.text)),
             1);
}

void edit_arithmetic(const SyntaxNode& node, EditList& list) {
  const SyntaxNode& left = *node.children.front();
  const SyntaxNode& right = *node.children.back();
  if (!is_numeric(left, list) || !is_numeric(right, list)) return;
  const bool is_whole = list.variables.kind_of(node) != ValueKind::real || !list.language.is_typed;
  for (const std::string& op : list.words.arithmetic) {
    if (op != "%" || is_whole) change_operator(node, op, 2, list);
  }
  list.add(replacement(node, std::string(left.text)), right.is(NodeKind::number) ? 1.2 : 2.4);
  list.add(replacement(node, std::string(right.text)), 2.8);
  if (node.op != "+" && node.op != "*") swap(left, right, 2.4, list);
  if (right.is(NodeKind::binary) && right.children.size() == 2) {
    list.add(
        replacement(node, fmt::format("({} {} {}) {} {}", left.text, node.op,
                                      right.children[0]->text, right.op, right.children[1]->text)),
        2);
  }
  if (left.is(NodeKind::binary) && left.children.size() == 2) {
    list.add(replacement(node, fmt::format("{} {} ({} {} {})", left.children[0]->text, left.op,
                                           left.children[1]->text, node.op, right.text)),
             2.4);
  }
}

void edit_binary(const SyntaxNode& node, EditList& list) {
  const SyntaxNode& left = *node.children.front();
  const SyntaxNode& right = *node.children.back();
  if (node.op == "==" && node.parent->is(NodeKind::expression_statement))
    change_operator(node, "=", 0.5, list);
  if (is_comparison(node.op)) edit_comparison(node, list);
  if (node.op == list.words.and_word || node.op == list.words.or_word) edit_logic(node, list);
  if (is_one_of(node.op, list.words.arithmetic)) edit_arithmetic(node, list);
  if (list.printer_of(node) == nullptr) return;
  if (node.op == "<<" || (node.op == "+" && right.is(NodeKind::string)))
    list.add(replacement(node, std::string(left.text)), 1.2);
  if (node.op == "+" && left.is(NodeKind::string))
    list.add(replacement(node, std::string(right.text)), 1.2);
  if (node.op == "<<" && list.printer_of(node) == &node) {
    for (const char* separator : {R"( << " ")", R"( << "\n")"})
      list.add(replacement(node, std::string(node.text) + separator), 2);
  }
}

void edit_assignment(const SyntaxNode& node, EditList& list) {
  const SyntaxNode* whole = node.parent->is(NodeKind::parentheses) ? node.parent : &node;
  if (node.op == "=" && (whole->role == "condition" || whole->parent->is(NodeKind::binary)))
    change_operator(node, "==", 0.8, list);
  if (!is_numeric(*node.children.front(), list) && list.language.is_typed) return;
  for (const char* op : {"=", "+=", "-=", "*="})
    change_operator(node, op, node.op == "=" ? 2.8 : 2, list);
  const SyntaxNode& value = *node.children.back();
  if (node.op == "=" && (value.text.starts_with('+') || value.text.starts_with('-'))) {
    list.add(replacement(node, fmt::format("{} {}= {}", node.children.front()->text, value.text[0],
                                           value.text.substr(1))),
             1);
  }
}

/// A further test, which the condition may have forgotten.
void widen_condition(const SyntaxNode& node, EditList& list) {
  const Spelling& words = list.words;
  const bool has_or = node.is(NodeKind::binary) && node.op == words.or_word;
  const std::string own =
      has_or || node.is(NodeKind::assignment) ? as_operand(node) : std::string(node.text);
  const auto add = [&](const std::string& test, double cost) {
    list.add(replacement(node, fmt::format("{} {} {}", own, words.and_word, test)), cost);
    list.add(replacement(node, fmt::format("{} {} {}", node.text, words.or_word, test)),
             cost + 0.4);
  };
  for (const Variable* variable : list.variables_at(node, ValueKind::unknown)) {
    const std::string name(variable->name);
    const ValueKind kind = kind_of(variable->type);
    if (variable->is_constant || !std::ranges::count(pieces_of(node.text), name)) continue;
    if (kind == ValueKind::sequence && !words.is_empty.empty()) {
      list.add(replacement(node, fmt::format("{} {} {}", filled(words.is_empty, {name}),
                                             words.or_word, node.text)),
               1.5);
      list.add(replacement(node, fmt::format("{} > 0 {} {}", filled(words.length, {name}),
                                             words.and_word, own)),
               2);
    }
    if (is_number(kind) && list.language.has_c_strings && contains(list.tree.source(), "getchar") &&
        contains_any(node.text, {"'", "EOF"})) {
      for (const char* end : {"EOF", R"('\n')", "' '"}) {
        list.add(replacement(node, fmt::format("{} && {} != {}", own, name, end)), 1.8);
        list.add(replacement(node, fmt::format("{} || {} == {}", node.text, name, end)), 2.2);
      }
    }
    if (!is_number(kind)) continue;
    for (const Variable* other : list.variables_at(node, kind)) {
      for (const char* op : {"<", "<=", ">", ">="}) {
        if (other != variable && !other->is_constant)
          add(fmt::format("{} {} {}", name, op, other->name), 4.5);
      }
    }
    add(name + " > 0", 4);
  }
}

void edit_condition(const SyntaxNode& node, EditList& list) {
  if (node.is(NodeKind::boolean, NodeKind::declaration, NodeKind::expression_statement,
              NodeKind::empty_statement))
    return;
  if (!node.is(NodeKind::binary) || !is_comparison(node.op))
    list.add(replacement(node, list.words.not_word + as_operand(node)), 2.2);
  widen_condition(node, list);
}

void edit_call(const SyntaxNode& node, EditList& list) {
  const std::string_view name = node.callee();
  const SyntaxNode& list_node = *node.children.back();
  const auto& arguments = list_node.children;
  for (const Strings& names : list.language.similar_names) {
    for (const std::string& other : names) {
      if (is_one_of(name, names)) list.add(replacement(node, name, other), 2);
    }
  }
  if (!list_node.is(NodeKind::arguments)) return;
  const bool prints = list.printer_of(node) == &node;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (i > 0 && !arguments[i - 1]->is(NodeKind::string))
      swap(*arguments[i - 1], *arguments[i], 1.8, list);
    const bool may_go =
        (prints && !list.language.is_typed) || (name == "range" && arguments.size() > 1);
    const std::size_t begin = i > 0 ? arguments[i - 1]->end() : arguments[i]->begin;
    const std::size_t end =
        i == 0 && arguments.size() > 1 ? arguments[1]->begin : arguments[i]->end();
    if (may_go) list.add({{{begin, end, ""}}, &node}, 1.4);
  }
  if (arguments.size() == 1 && !prints && !list.language.is_typed)
    list.add(replacement(node, std::string(arguments[0]->text)), 2.6);
}

void rewrite(const SyntaxNode& node, EditList& list) {
  const bool is_call = node.is(NodeKind::call);
  const auto& operands = is_call ? node.children.back()->children : node.children;
  for (const Rewrite& rule : list.language.rewrites) {
    const bool fits =
        rule.kind == NodeKind::other
            ? node.role == rule.sign && node.parent->is(NodeKind::for_each)
            : node.kind == rule.kind &&
                  (is_call ? node.callee() == rule.sign
                           : node.op == rule.sign || operands.back()->text == rule.sign);
    const SyntaxNode& first =
        rule.kind == NodeKind::other || operands.empty() ? node : *operands.front();
    if (!fits || (rule.operand && !list.may_be(first, *rule.operand))) continue;
    Strings parts{std::string(node.text)};
    for (const SyntaxNode* operand : operands) parts.emplace_back(operand->text);
    if (const std::string text = filled(rule.to, parts); !text.empty())
      list.add(replacement(node, text), node.op == rule.sign && node.op != "/" ? 2.4 : 1.6);
  }
}

}  // namespace

void edit_operators(const SyntaxNode& node, EditList& list) {
  using enum NodeKind;
  const SyntaxNode& whole = node.parent->is(parentheses) ? *node.parent : node;
  if (whole.role == "condition" && whole.parent->is(if_statement, loop) && !node.is(parentheses))
    edit_condition(node, list);
  if (node.children.empty() && !node.is(identifier)) return;
  if (node.is(binary) && node.children.size() == 2) edit_binary(node, list);
  if (node.is(assignment)) edit_assignment(node, list);
  if (node.is(update)) change_operator(node, node.op == "++" ? "--" : "++", 1.8, list);
  if (node.is(update) && !node.parent->is(expression_statement, loop)) {
    const std::string name(node.children.front()->text);
    const std::string op(node.op);
    for (const std::string& other : {name, name + op, op + name})
      list.add(replacement(node, other), 2);
  }
  if (node.is(unary) && is_one_of(node.op, {"!", "not", "-"}))
    list.add(replacement(node, std::string(node.children.front()->text)), 2);
  if (node.is(call) && node.children.size() > 1) edit_call(node, list);
  if (node.is(index) && node.children.front()->is(index))
    swap(*node.children.front()->children.back(), *node.children.back(), 2.2, list);
  rewrite(node, list);
}

}  // namespace grader::repair
