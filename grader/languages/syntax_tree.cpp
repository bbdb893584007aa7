#include "languages/syntax_tree.hpp"

#include <tree_sitter/api.h>

#include "languages/repairing.hpp"

namespace grader {
namespace {

/// The names that tree-sitter's grammars share.
const NodeKinds& usual_kinds() {
  using enum NodeKind;
  static const NodeKinds kinds = node_kinds({
      {group, "translation_unit program module"},
      {function, "function_definition function_declaration lambda_expression"},
      {parameters, "parameters parameter_list formal_parameters"},
      {declarator, "init_declarator variable_declarator"},
      {else_clause, "else_clause"},
      {expression_statement, "expression_statement"},
      {return_statement, "return_statement"},
      {jump, "break_statement continue_statement"},
      {empty_statement, "empty_statement pass_statement"},
      {block, "block compound_statement statement_block"},
      {if_statement, "if_statement"},
      {loop, "while_statement do_statement for_statement"},
      {other_statement, "switch_statement try_statement with_statement throw_statement"},
      {assignment, "assignment_expression"},
      {update, "update_expression"},
      {binary, "binary_expression"},
      {unary, "unary_expression"},
      {conditional, "conditional_expression ternary_expression"},
      {call, "call_expression"},
      {arguments, "argument_list arguments"},
      {index, "subscript_expression"},
      {parentheses, "parenthesized_expression"},
      {identifier, "identifier"},
      {string, "string string_literal"},
      {boolean, "true false"},
  });
  return kinds;
}

bool is_body(std::string_view role) {
  return role == "body" || role == "consequence" || role == "alternative";
}

}  // namespace

NodeKinds node_kinds(std::initializer_list<std::pair<NodeKind, const char*>> lists) {
  NodeKinds kinds;
  for (const auto& [kind, names] : lists) {
    for (const std::string& name : split_words(names)) kinds[name] = kind;
  }
  return kinds;
}

class TreeCopier {
 public:
  TreeCopier(SyntaxTree& tree, TSNode root) : tree_(tree), cursor_(ts_tree_cursor_new(root)) {}
  TreeCopier(const TreeCopier&) = delete;
  TreeCopier& operator=(const TreeCopier&) = delete;
  ~TreeCopier() { ts_tree_cursor_delete(&cursor_); }

  /// Copies the node under the cursor. False if the tree is too deep.
  bool copy(SyntaxNode* parent) {
    constexpr int deepest = 200;
    const TSNode own = ts_tree_cursor_current_node(&cursor_);
    const std::size_t begin = ts_node_start_byte(own);
    const auto text = std::string_view(tree_.source_).substr(begin, ts_node_end_byte(own) - begin);
    const char* field = ts_tree_cursor_current_field_name(&cursor_);
    const std::string_view role = field != nullptr ? field : "";
    // Java's grammar has no name for the empty body in `if (a);`.
    if (parent != nullptr && !ts_node_is_named(own) && !(text == ";" && is_body(role))) {
      if (parent->op.empty()) parent->op = text;
      return true;
    }
    if (contains(ts_node_type(own), "comment")) return true;
    SyntaxNode& node = tree_.nodes_.emplace_back();
    node.type = ts_node_type(own);
    node.role = role;
    node.text = text;
    node.begin = begin;
    node.line = static_cast<int>(ts_node_start_point(own).row) + 1;
    node.parent = parent;
    node.depth = parent != nullptr ? parent->depth + 1 : 0;
    node.kind = kind_of(node, ts_node_has_error(own));
    if (parent != nullptr) parent->children.push_back(&node);
    if (node.kind == NodeKind::opaque || !ts_tree_cursor_goto_first_child(&cursor_)) return true;
    do {
      if (node.depth == deepest || !copy(&node)) return false;
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    return ts_tree_cursor_goto_parent(&cursor_);
  }

 private:
  /// A macro that stands for a loop makes a syntax error, and the tree near it may then be wrong.
  NodeKind kind_of(const SyntaxNode& node, bool has_error) const {
    const Repairing& language = tree_.language();
    NodeKind kind = NodeKind::other;
    for (const NodeKinds* kinds : {&usual_kinds(), &language.kinds}) {
      if (const auto found = kinds->find(node.type); found != kinds->end()) kind = found->second;
    }
    if (node.text == ";" && node.parent != nullptr) kind = NodeKind::empty_statement;
    const bool is_unsound =
        node.type == "ERROR" || (has_error && kind != NodeKind::other && node.parent != nullptr);
    const bool is_fixed =
        kind == NodeKind::function &&
        contains_any(node.text.substr(0, node.text.find('{')), language.fixed_functions);
    return is_unsound || is_fixed ? NodeKind::opaque : kind;
  }

  SyntaxTree& tree_;
  TSTreeCursor cursor_;
};

std::unique_ptr<SyntaxTree> SyntaxTree::parse(std::string source, const Repairing& language) {
  if (source.size() > largest_source || language.grammar() == nullptr) return nullptr;
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), language.grammar())) return nullptr;
  const std::unique_ptr<TSTree, void (*)(TSTree*)> parsed(
      ts_parser_parse_string(parser.get(), nullptr, source.data(),
                             static_cast<std::uint32_t>(source.size())),
      ts_tree_delete);
  if (!parsed) return nullptr;
  auto tree = std::make_unique<SyntaxTree>();
  tree->source_ = std::move(source);
  tree->language_ = &language;
  if (!TreeCopier(*tree, ts_tree_root_node(parsed.get())).copy(nullptr)) return nullptr;
  return tree;
}

bool SyntaxNode::is_statement() const {
  if (kind < NodeKind::declaration || kind > NodeKind::other_statement) return false;
  if (parent->type == "labeled_statement") return false;  // no code may part it from its label
  return is_listed() || parent->kind == NodeKind::else_clause || is_body(role);
}

const SyntaxNode* SyntaxNode::child(std::string_view its_role) const {
  const auto found = std::ranges::find(children, its_role, &SyntaxNode::role);
  return found != children.end() ? *found : nullptr;
}

const SyntaxNode* SyntaxNode::statement() const {
  const SyntaxNode* node = this;
  while (node != nullptr && !node->is_statement()) node = node->parent;
  return node;
}

const SyntaxNode* SyntaxNode::sibling(int step) const {
  const auto& all = parent->children;
  const auto is_earlier = [](const SyntaxNode* one, const SyntaxNode* other) {
    return std::pair(one->begin, one->end()) < std::pair(other->begin, other->end());
  };
  const auto index = std::ranges::lower_bound(all, this, is_earlier) - all.begin() + step;
  return index >= 0 && index < std::ssize(all) ? all[index] : nullptr;
}

std::string_view SyntaxNode::callee() const {
  if (kind != NodeKind::call || children.size() < 2) return {};
  const std::string_view name = children[children.size() - 2]->text;
  return name.substr(name.find_last_of(".:>") + 1);
}

}  // namespace grader
