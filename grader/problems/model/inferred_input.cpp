#include "problems/model/inferred_input.hpp"

#include "problems/input/parsing/parse.hpp"

namespace grader {

std::shared_ptr<const input::Description> parse_input(const Node& list,
                                                      const std::optional<Signature>& signature,
                                                      const Node* narrower) {
  std::vector<input::Argument> arguments;
  if (signature && signature->is_class())
    throw list.error(tr("a list of calls cannot be described; use a validator and generators"));
  for (const auto& [name, type] : signature ? signature->parameters : std::vector<Parameter>{}) {
    // A linked list is described as the array that it is written as.
    Type::Scalar scalar =
        type.scalar == Type::Scalar::list_node ? Type::Scalar::int32 : type.scalar;
    // Small examples do not show that larger numbers are ruled out.
    if (signature->is_inferred && type.scalar == Type::Scalar::int32) scalar = Type::Scalar::int64;
    if (scalar > Type::Scalar::string) {
      throw list.error(
          tr("{} is of type {}, which cannot be described; use a validator and generators", name,
             to_string(type)));
    }
    arguments.push_back({name, static_cast<input::Argument::Scalar>(scalar), type.written_depth()});
  }
  return std::make_shared<const input::Description>(
      input::parse_description(list, signature ? &arguments : nullptr, narrower));
}

}  // namespace grader
