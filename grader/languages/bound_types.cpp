#include "languages/bound_types.hpp"

namespace grader {
namespace {

Type written_scalar(Type type) {
  return {type.is_node() ? Type::Scalar::int32 : type.scalar};
}

/// LeetCode writes one node of a tree as its value.
bool is_node_by_value(const DeclaredType& declared, Type given) {
  return declared.is_known() && declared.type == Type{Type::Scalar::tree_node} && given == Type{};
}

}  // namespace

bool TypeBinder::is_usable(const DeclaredType& declared) const {
  const auto is_library = [&](const std::string& name) {
    return is_one_of(name, functions.containers) && definitions.type_named(name).empty();
  };
  const auto blocks = std::ranges::count(declared.containers, "[,]");
  return declared.is_known() && std::ranges::all_of(declared.containers, is_library) &&
         (blocks == 0 || blocks == std::ssize(declared.containers)) &&
         (declared.type.is_node() || definitions.type_named(declared.scalar).empty());
}

bool TypeBinder::can_hold(const DeclaredType& declared, Type given) const {
  if (!is_usable(declared) || declared.type.scalar == Type::Scalar::none) return false;
  // Examples whose arrays are all empty tell neither the items' type nor their depth.
  const bool may_be_empty = is_inferred && given.depth > 0 && given.scalar == Type::Scalar::int32;
  if (may_be_empty && declared.type.written_depth() >= given.depth) return true;
  if (declared.type.written_depth() != given.written_depth()) return false;
  const Type from = written_scalar(given);
  const Type to = written_scalar(declared.type);
  if (from == to || (from.is_text() && to.is_text()) || (from.is_integer() && to.is_number()))
    return true;
  if (from.is_number() && to.scalar == Type::Scalar::string) return true;
  return is_inferred && ((from.is_integer() && to.is_text()) || (from.is_text() && to.is_number()));
}

DeclaredType TypeBinder::chosen(DeclaredType declared, Type given, bool is_taken) const {
  if (!is_taken) {
    declared.type = given;
    declared.scalar.clear();
    declared.containers.clear();
  }
  const bool is_block = !is_taken || is_one_of("[,]", declared.containers);
  declared.is_rectangular =
      functions.arguments == ArgumentFormat::rectangular &&
      (declared.sizes.empty() ? is_block : !declared.sizes.back().ends_with('*'));
  return declared;
}

DeclaredType TypeBinder::parameter(const DeclaredType& declared, Type given,
                                   bool follows_tree) const {
  if (follows_tree && is_node_by_value(declared, given)) return declared;
  const Type own = declared.type;
  // Nothing enforces a script's annotations, so they count only for what a value cannot show.
  const bool is_telling = functions.typing != Typing::none || own.is_node() || given.is_node() ||
                          (is_inferred && own.is_text() && own.depth == given.depth);
  DeclaredType type = chosen(declared, given, is_telling && can_hold(declared, given));
  // A macro may have widened `int`, and if none did, these languages cut a number down.
  if (functions.typing == Typing::loose && own.is_integer() && given.scalar == Type::Scalar::int64)
    type.type.scalar = given.scalar;
  return type;
}

DeclaredType TypeBinder::result(const DeclaredType& declared, Type given,
                                const BoundCall& call) const {
  if (is_inferred && is_node_by_value(declared, given)) return declared;
  const auto node = std::ranges::find_if(call.parameters, &Type::is_node, &DeclaredType::type);
  // Null is an empty list or tree, which only the function's other types can tell.
  if (is_inferred && declared.written.empty() && node != call.parameters.end() &&
      given == Type{.depth = 1})
    return {.type = {node->type.scalar}};
  const Type own = declared.type;
  const bool is_converted = given.is_number() && (own.is_text() || given.depth == 0);
  const bool is_telling = functions.typing != Typing::none || own.is_node() || given.is_node() ||
                          own.scalar == Type::Scalar::real || own.is_text();
  return chosen(declared, given,
                is_telling && can_hold(declared, given) && (is_inferred || !is_converted));
}

void TypeBinder::settle_giving(const DeclaredType& declared, const Signature& asked,
                               BoundCall& call) const {
  using enum Signature::Gives;
  const Type given = asked.returns;
  const bool is_void = declared.is_known() && declared.type == Type{Type::Scalar::none};
  // LeetCode ignores what a function returns when its form says that it returns nothing.
  const bool may_return =
      functions.typing == Typing::none && !(is_void && is_inferred && !asked.is_named);
  if (call.role != BoundCall::Role::function) return;
  if (call.gives == nothing && is_inferred) {
    if (declared.is_known() && !is_void) call.gives = Signature::Gives::result;
    call.may_return = may_return && call.gives == nothing;
  } else if (call.gives != length && call.gives != nothing && is_void && !call.parameters.empty() &&
             given.written_depth() > 0 &&
             call.parameters[0].type.written_depth() >= given.written_depth()) {
    call.gives = nothing;
    call.may_return = may_return;
  }
}

BoundCall TypeBinder::bind(const Signature& asked, const DefinedFunction* function,
                           BoundCall::Role role) const {
  BoundCall call{
      .role = role,
      .name = function != nullptr ? function->name : asked.name,
      .gives = asked.gives,
      .is_declared = function != nullptr && function->parameters.size() >= asked.parameters.size()};
  bool has_tree = false;
  for (std::size_t i = 0; i < asked.parameters.size(); ++i) {
    call.parameters.push_back(
        parameter(call.is_declared ? function->parameters[i].type : DeclaredType{},
                  asked.parameters[i].type, has_tree));
    has_tree = has_tree || call.parameters.back().type.scalar == Type::Scalar::tree_node;
  }
  const DeclaredType returns = call.is_declared ? function->returns : DeclaredType{};
  settle_giving(returns, asked, call);
  const bool is_in_place =
      role == BoundCall::Role::function && call.gives != Signature::Gives::result;
  call.answer = is_in_place ? call.parameters.at(0) : result(returns, asked.returns, call);
  return call;
}

}  // namespace grader
