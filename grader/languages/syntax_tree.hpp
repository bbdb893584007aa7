#pragma once

// A source as tree-sitter parses it, in words that are the same for every language.

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace grader {

struct Repairing;

enum class NodeKind {
  other,
  opaque,  ///< has a syntax error, or must stay as it is. Its children are left out
  function,
  parameters,
  macro,
  declarator,   ///< a name with its first value
  group,        ///< holds statements and is none: a file, a `case`
  else_clause,  ///< `elif` is an if_statement

  // Statements:
  declaration,
  expression_statement,
  return_statement,
  jump,
  empty_statement,
  block,
  if_statement,
  loop,
  for_each,
  other_statement,

  // Expressions:
  assignment,
  update,
  binary,
  unary,
  conditional,
  call,
  arguments,
  index,
  member,
  parentheses,
  identifier,
  number,
  character,
  string,
  boolean,
};

struct SyntaxNode {
  NodeKind kind = NodeKind::other;
  std::string_view type;  ///< the grammar's name for it
  std::string_view role;  ///< and for its place in its parent, such as `condition`
  std::string_view text;
  std::string_view op;  ///< its first token that is no node: an operator, a keyword or a bracket
  std::size_t begin = 0;
  int line = 0;
  int depth = 0;
  const SyntaxNode* parent = nullptr;
  std::vector<const SyntaxNode*> children;  ///< without comments

  std::size_t end() const { return begin + text.size(); }
  bool holds(const SyntaxNode& node) const { return begin <= node.begin && node.end() <= end(); }
  bool is(auto... kinds) const { return ((kind == kinds) || ...); }
  bool is_loop() const { return is(NodeKind::loop, NodeKind::for_each); }

  /// The first part of a `for` does not count.
  bool is_statement() const;

  /// A statement that has no others in it.
  bool is_simple() const { return is_statement() && kind < NodeKind::block; }

  /// Whether it is one of a list of statements, and not the whole body of an `if` or a loop.
  bool is_listed() const { return parent->is(NodeKind::block, NodeKind::group); }

  // These return null if there is none.

  const SyntaxNode* child(std::string_view its_role) const;

  /// The nearest node of such a kind around it.
  const SyntaxNode* inside(auto... kinds) const {
    const SyntaxNode* node = parent;
    while (node != nullptr && !node->is(kinds...)) node = node->parent;
    return node;
  }

  /// Itself, or the nearest one around it.
  const SyntaxNode* statement() const;

  const SyntaxNode* sibling(int step) const;

  /// Of a call: the last name before its arguments.
  std::string_view callee() const;
};

class SyntaxTree {
 public:
  static constexpr std::size_t largest_source = 32 << 10;

  /// Null if the source is larger than that or is nested very deeply, or this build has no grammar.
  static std::unique_ptr<SyntaxTree> parse(std::string source, const Repairing& language);

  const std::string& source() const { return source_; }
  const Repairing& language() const { return *language_; }
  const SyntaxNode& root() const { return nodes_.front(); }

  /// In the order in which they begin, each before its children.
  const std::deque<SyntaxNode>& nodes() const { return nodes_; }

 private:
  friend class TreeCopier;

  std::string source_;
  const Repairing* language_ = nullptr;
  std::deque<SyntaxNode> nodes_;
};

}  // namespace grader
