#include "judging/variants/variables.hpp"

namespace grader::repair {
namespace {

std::string element_of(std::string_view type) {
  if (type.ends_with("[]")) return std::string(type.substr(0, type.size() - 2));
  if (type.ends_with("*")) return std::string(type.substr(0, type.size() - 1));
  if (kind_of(type) == ValueKind::text) return "char";
  const std::size_t start = type.find("vector<");
  if (start == std::string_view::npos || !type.ends_with('>')) return "";
  return std::string(trim(type.substr(start + 7, type.size() - start - 8)));
}

std::string type_of_number(std::string_view text) {
  const bool is_real =
      !text.starts_with("0x") && text.find_first_of(".eE") != std::string_view::npos;
  return is_real ? "double" : "int";
}

/// As in `a.size` or `f(size=1)`.
bool names_a_part(const SyntaxNode& node) {
  if (node.parent->is(NodeKind::member)) return &node != node.parent->children.front();
  const bool is_method = node.parent->is(NodeKind::call) && node.parent->child("object") != nullptr;
  return node.role == "name" && (is_method || node.parent->type == "keyword_argument");
}

}  // namespace

bool is_comparison(std::string_view op) {
  return is_one_of(op, {"<", "<=", ">", ">=", "==", "!=", "===", "!=="});
}

ValueKind kind_of(std::string_view type) {
  using enum ValueKind;
  if (type.ends_with("[]") || type.ends_with("*"))
    return element_of(type) == "char" ? text : sequence;
  if (contains(type, "<")) return sequence;
  if (type.ends_with("double") || type == "float") return real;
  if (type.ends_with("char")) return character;
  if (type.starts_with("bool")) return boolean;
  if (type.ends_with("string") || type == "String") return text;
  const Strings words = split_words(type);
  return !words.empty() && is_one_of(words.back(), {"int", "long", "short", "unsigned", "size_t",
                                                    "ll", "ull", "int64_t", "uint64_t", "int32_t"})
             ? integer
             : unknown;
}

Variables::Variables(const SyntaxTree& tree) : tree_(tree) {
  using enum NodeKind;
  const bool is_typed = tree.language().is_typed;
  for (const SyntaxNode& node : tree.nodes()) {
    if (node.is(declaration, function, macro) || (is_typed && node.is(for_each))) {
      for (const SyntaxNode* child : node.children) {
        if (child->role == "declarator" || child->role == "name" || child->is(declarator))
          declare(node, *child, node.is(for_each) ? &node : node.parent);
      }
    } else if (node.parent != nullptr && node.parent->is(parameters)) {
      declare(node, node, node.inside(function, declaration));
    } else if (!is_typed && node.role == "left" && node.parent->is(assignment, for_each)) {
      declare_by_use(node, *node.parent);
    }
  }
  for (const SyntaxNode& node : tree.nodes()) {
    if (!is_typed && node.is(identifier)) guess_type(node);
  }
}

void Variables::declare(const SyntaxNode& declaration, const SyntaxNode& declarator,
                        const SyntaxNode* scope) {
  const SyntaxNode* type = tree_.language().is_typed ? declaration.child("type") : nullptr;
  Variable variable{
      {}, type != nullptr ? std::string(type->text) : "", &declarator, &declaration, scope};
  variable.is_function = declaration.is(NodeKind::function);
  variable.is_parameter = declaration.parent->is(NodeKind::parameters);
  for (const SyntaxNode*& node = variable.identifier; !node->children.empty();) {
    if (node->type.ends_with("_pattern")) return declare_by_use(*node, declaration);
    if (node->type == "array_declarator" || node->child("dimensions") != nullptr)
      variable.type += "[]";
    if (node->type == "pointer_declarator") variable.type += "*";
    if (node->type == "function_declarator") variable.is_function = true;
    const SyntaxNode* next = node->child("declarator");
    if (next == nullptr) next = node->child("name");
    node = next != nullptr ? next : node->children.front();
  }
  if (scope == nullptr || !variable.identifier->type.ends_with("identifier")) return;
  variable.name = variable.identifier->text;
  const auto heading = declaration.text.substr(0, variable.identifier->begin - declaration.begin);
  variable.is_constant = contains_any(heading, {"const", "final ", "define"});
  const SyntaxNode* value = declaration.is(NodeKind::macro) ? declaration.child("value") : nullptr;
  if (value != nullptr && value->text.starts_with('\'')) variable.type = "char";
  if (value != nullptr && trim(value->text).find_first_not_of("-0123456789") == std::string::npos)
    variable.type = "int";
  by_name_.emplace(variable.name, all_.size());
  all_.push_back(std::move(variable));
}

void Variables::declare_by_use(const SyntaxNode& target, const SyntaxNode& setter) {
  if (target.type.starts_with("pattern_") || target.type.ends_with("_pattern")) {
    for (const SyntaxNode* part : target.children) declare_by_use(*part, setter);
  }
  if (!target.is(NodeKind::identifier)) return;
  const SyntaxNode* function = target.inside(NodeKind::function);
  const SyntaxNode* scope = function != nullptr ? function : &tree_.root();
  const Variable* known = meant_by(target);
  if (known != nullptr && (known->scope == scope || !tree_.language().is_indented)) return;
  by_name_.emplace(target.text, all_.size());
  all_.push_back({target.text, "", &target, &setter, scope});
}

/// Where types are not declared, a use may tell a number from a list.
void Variables::guess_type(const SyntaxNode& use) {
  using enum NodeKind;
  const Variable* variable = meant_by(use);
  if (variable == nullptr || !variable->type.empty() || variable->is_function) return;
  const SyntaxNode& parent = *use.parent;
  const SyntaxNode* last = parent.children.back();
  std::string& type = all_[variable - all_.data()].type;
  if ((parent.is(index, member) && &use == parent.children.front()) ||
      (parent.is(for_each) && use.role == "right") || (parent.op == "in" && &use == last) ||
      (parent.is(arguments) &&
       is_one_of(parent.parent->callee(), {"len", "enumerate", "list", "tuple", "sorted"}))) {
    type = "[]";
  } else if (parent.is(assignment, declarator) && &use != last) {
    type = type_of(*last);
  } else if (parent.is(index) ||
             (parent.is(for_each) && parent.child("right")->callee() == "range")) {
    type = "int";
  }
}

bool Variables::is_visible(const Variable& variable, const SyntaxNode& node) const {
  if (!variable.scope->holds(node)) return false;
  const bool is_hoisted = variable.scope->type == "class_body" ||
                          (!tree_.language().is_typed && !variable.scope->is(NodeKind::block));
  return is_hoisted || variable.identifier->begin <= node.begin;
}

std::vector<const Variable*> Variables::visible_at(const SyntaxNode& node) const {
  constexpr std::size_t most = 100;
  std::vector<const Variable*> visible;
  for (auto variable = all_.rbegin(); variable != all_.rend() && visible.size() < most;
       ++variable) {
    if (is_visible(*variable, node) &&
        std::ranges::find(visible, variable->name, &Variable::name) == visible.end()) {
      visible.push_back(&*variable);
    }
  }
  return visible;
}

const Variable* Variables::meant_by(const SyntaxNode& node) const {
  if (!node.is(NodeKind::identifier) || names_a_part(node)) return nullptr;
  const Variable* nearest = nullptr;
  for (auto [entry, end] = by_name_.equal_range(node.text); entry != end; ++entry) {
    const Variable& variable = all_[entry->second];
    if (is_visible(variable, node) &&
        (nearest == nullptr || nearest->scope->holds(*variable.scope)))
      nearest = &variable;
  }
  return nearest;
}

std::string Variables::type_of_operation(const SyntaxNode& node) const {
  if (is_comparison(node.op) || is_one_of(node.op, {"&&", "||", "and", "or", "in"})) return "bool";
  const std::string left = type_of(*node.children.front());
  const std::string right = type_of(*node.children.back());
  if (!is_number(repair::kind_of(left)) || !is_number(repair::kind_of(right))) return "";
  if (repair::kind_of(left) == ValueKind::real || repair::kind_of(right) == ValueKind::real)
    return "double";
  return contains(left, "l") ? left : (contains(right, "l") ? right : "int");
}

std::string Variables::type_of(const SyntaxNode& expression) const {
  using enum NodeKind;
  const auto& parts = expression.children;
  if (const Variable* variable = meant_by(expression)) return variable->type;
  if (expression.is(number)) return type_of_number(expression.text);
  if (expression.is(character)) return "char";
  if (expression.is(string)) return "char[]";
  if (expression.is(boolean) || is_one_of(expression.op, {"!", "not"})) return "bool";
  if (is_one_of(expression.type, {"list", "tuple", "array"})) return "[]";
  if (parts.empty()) return expression.text == "EOF" ? "int" : "";
  if (expression.type == "cast_expression") return std::string(parts.front()->text);
  if (expression.is(binary)) return type_of_operation(expression);
  if (expression.is(index) || (expression.is(unary) && expression.op == "*"))
    return element_of(type_of(*parts.front()));
  if (expression.is(assignment, update) || (expression.is(unary) && expression.op != "&"))
    return type_of(*parts.front());
  if (expression.is(parentheses, conditional)) return type_of(*parts.back());
  const std::string_view name = expression.is(member) ? parts.back()->text : expression.callee();
  if (is_one_of(name, {"size", "length", "strlen", "len", "getchar", "nextInt", "parseInt"}))
    return "int";
  return expression.is(call) && parts.size() == 2 ? type_of(*parts.front()) : "";
}

}  // namespace grader::repair
