#pragma once

#include "languages/repairing.hpp"

namespace grader::repair {

struct Variable {
  std::string_view name;
  std::string type;  ///< as declared, with `[]` or `*` for each level; empty if it is not known
  const SyntaxNode* identifier = nullptr;  ///< where it is declared, or first set
  const SyntaxNode* declaration = nullptr;
  const SyntaxNode* scope = nullptr;
  bool is_constant = false;
  bool is_function = false;  ///< then `type` is what it returns
  bool is_parameter = false;
};

ValueKind kind_of(std::string_view type);

inline bool is_number(ValueKind kind) {
  return kind == ValueKind::integer || kind == ValueKind::real || kind == ValueKind::character;
}

/// The names that a source declares, and the types of its expressions as far as those tell them.
class Variables {
 public:
  explicit Variables(const SyntaxTree& tree);

  const std::vector<Variable>& all() const { return all_; }

  /// Those that code at `node` can use, the last declared first: up to a hundred.
  std::vector<const Variable*> visible_at(const SyntaxNode& node) const;

  /// Null unless the node is the name of one of them, where it is used or declared.
  const Variable* meant_by(const SyntaxNode& node) const;

  std::string type_of(const SyntaxNode& expression) const;
  ValueKind kind_of(const SyntaxNode& expression) const {
    return repair::kind_of(type_of(expression));
  }

 private:
  void declare(const SyntaxNode& declaration, const SyntaxNode& declarator,
               const SyntaxNode* scope);
  void declare_by_use(const SyntaxNode& target, const SyntaxNode& setter);
  void guess_type(const SyntaxNode& use);
  bool is_visible(const Variable& variable, const SyntaxNode& node) const;
  std::string type_of_operation(const SyntaxNode& node) const;

  const SyntaxTree& tree_;
  std::vector<Variable> all_;
  std::multimap<std::string_view, std::size_t> by_name_;
};

/// Whether it is an operator that compares.
bool is_comparison(std::string_view op);

}  // namespace grader::repair
