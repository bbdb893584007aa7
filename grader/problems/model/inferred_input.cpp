#include "problems/model/inferred_input.hpp"

#include "problems/input/parsing/parse.hpp"

namespace grader {

std::shared_ptr<const input::Description> parse_input(const Node& list,
                                                      const std::optional<Signature>& signature,
                                                      const Node* narrower) {
  std::vector<input::Argument> arguments;
  for (const Parameter& parameter : signature ? signature->parameters : std::vector<Parameter>{}) {
    arguments.push_back({parameter.name,
                         static_cast<input::Argument::Scalar>(parameter.type.scalar),
                         parameter.type.depth});
  }
  return std::make_shared<const input::Description>(
      input::parse_description(list, signature ? &arguments : nullptr, narrower));
}

}  // namespace grader
