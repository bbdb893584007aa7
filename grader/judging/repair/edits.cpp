#include "judging/repair/edits.hpp"

#include "judging/variants/instrumented.hpp"
#include "support/base/error.hpp"

namespace grader::repair {

void EditList::add(Edit edit, double cost) {
  const Splice& first = edit.splices.front();
  if (edit.splices.size() == 1 &&
      tree.source().compare(first.begin, first.end - first.begin, first.text) == 0)
    return;
  edit.cost = cost;
  edits.push_back(std::move(edit));
}

bool EditList::may_be(const SyntaxNode& node, ValueKind kind) const {
  const ValueKind own = variables.kind_of(node);
  return own == kind || (own == ValueKind::unknown && !language.is_typed);
}

std::vector<const Variable*> EditList::variables_at(const SyntaxNode& node, ValueKind kind) const {
  constexpr std::size_t most = 10;
  std::vector<const Variable*> found = variables.visible_at(node);
  std::erase_if(found, [&](const Variable* variable) {
    const ValueKind own = kind_of(variable->type);
    const bool is_set =
        variable->identifier->end() <= node.begin ||
        variable->identifier->inside(NodeKind::function) != node.inside(NodeKind::function);
    const SyntaxNode& declarator = *variable->identifier->parent;
    const bool is_own_value =
        language.is_typed && declarator.is(NodeKind::declarator) && declarator.holds(node);
    const bool fits = kind == ValueKind::unknown || own == kind ||
                      (own == ValueKind::unknown && !language.is_typed);
    return variable->is_function || !is_set || is_own_value || !fits;
  });
  found.resize(std::min(found.size(), most));
  return found;
}

std::string EditList::statement(const std::string& code) const {
  return language.is_indented ? code : code + ";";
}

const SyntaxNode* EditList::printer_of(const SyntaxNode& node) const {
  for (const SyntaxNode* around = &node; around != nullptr && !around->is_statement();
       around = around->parent) {
    const SyntaxNode* stream = around;
    while (stream->is(NodeKind::binary) && stream->op == "<<") stream = stream->children.front();
    const std::string_view name =
        stream == around ? around->callee() : stream->text.substr(stream->text.rfind(':') + 1);
    if (is_one_of(name, language.printers)) return around;
  }
  return nullptr;
}

std::string filled(std::string_view pattern, const Strings& parts) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
    } else if (const std::size_t part = pattern[++i] - '0'; part < parts.size()) {
      text += parts[part];
    } else {
      return "";
    }
  }
  return text;
}

std::vector<Edit> edits_of(const SyntaxTree& tree, const Variables& variables,
                           const Phrases& phrases, const std::stop_token& stop) {
  constexpr std::size_t most = 200'000;
  EditList list{tree, variables, phrases};
  for (const SyntaxNode& node : tree.nodes()) {
    if (stop.stop_requested()) throw Cancelled();
    if (node.parent == nullptr || list.edits.size() > most) continue;
    if (node.is(NodeKind::string, NodeKind::character)) edit_text(node, list);
    if (node.is_statement() && is_in_code(tree, node) && !node.is(NodeKind::block)) {
      edit_statement(node, list);
      add_statements(node, list);
    } else {
      edit_operators(node, list);
      edit_values(node, list);
    }
  }
  for (const Variable& variable : variables.all()) {
    if (stop.stop_requested()) throw Cancelled();
    edit_declaration(variable, list);
  }
  std::ranges::stable_sort(list.edits, {}, &Edit::cost);
  std::set<std::vector<Splice>> seen;
  std::erase_if(list.edits, [&](const Edit& edit) { return !seen.insert(edit.splices).second; });
  return std::move(list.edits);
}

}  // namespace grader::repair
