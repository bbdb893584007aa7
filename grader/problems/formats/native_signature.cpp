#include "problems/formats/native_signature.hpp"

#include <set>

#include "support/config/yaml_text.hpp"

namespace grader {
namespace {

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) &&
         lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
             std::string::npos;
}

const std::string& identifier(const Node& node) {
  if (is_identifier(node.text())) return node.text();
  throw node.error(tr("'{}' is not a name of letters, digits and underscores", node.text()));
}

Type read_type(const Node& node) {
  const std::string& text = node.text();
  return placed(node, [&] { return parse_type(text); });
}

}  // namespace

Signature read_signature(const Node& node) {
  node.allow_only({"name", "parameters", "returns"});
  Signature signature{node.find("name") == nullptr ? "solution" : identifier(node.at("name")),
                      {},
                      read_type(node.at("returns"))};
  std::set<std::string> names;
  for (const Node& item : node.at("parameters").items()) {
    for (const auto& [name, type] : item.entries()) {
      if (!names.insert(identifier(name)).second) {
        throw name.error(tr("'{}' is given twice", name.text()));
      }
      signature.parameters.push_back({name.text(), read_type(type)});
    }
  }
  return signature;
}

std::string signature_yaml(const Signature& signature) {
  Strings parameters;
  for (const Parameter& parameter : signature.parameters)
    parameters.push_back(
        fmt::format("{{{}: {}}}", parameter.name, yaml_text(to_string(parameter.type))));
  return fmt::format("function:\n  name: {}\n  parameters: [{}]\n  returns: {}\n", signature.name,
                     join(parameters, ", "), to_string(signature.returns));
}

}  // namespace grader
