#include "problems/formats/native_signature.hpp"

#include <set>

#include "problems/formats/package.hpp"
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

std::vector<Parameter> read_parameters(const Node* list) {
  std::vector<Parameter> parameters;
  std::set<std::string> names;
  for (const Node& item : list != nullptr ? list->items() : std::vector<Node>{}) {
    for (const auto& [name, type] : item.entries()) {
      if (!names.insert(identifier(name)).second) {
        throw name.error(tr("'{}' is given twice", name.text()));
      }
      parameters.push_back({name.text(), read_type(type)});
    }
  }
  return parameters;
}

Signature read_method(const Node& node) {
  node.allow_only({"name", "parameters", "returns"});
  const bool is_void = node.at("returns").text() == "void";
  return {identifier(node.at("name")), read_parameters(node.find("parameters")),
          is_void ? Type{} : read_type(node.at("returns")),
          is_void ? Signature::Gives::nothing : Signature::Gives::result};
}

Signature read_class(const Node& node) {
  node.allow_only({"class", "parameters", "methods", "inferred"});
  Signature signature{identifier(node.at("class")), read_parameters(node.find("parameters")), {}};
  std::set<std::string> names;
  for (const Node& item : node.at("methods").items()) {
    const Signature& method = signature.methods.emplace_back(read_method(item));
    if (!names.insert(method.name).second) throw item.error(tr("'{}' is given twice", method.name));
    placed(item, [&] { limit_methods(signature); });
  }
  if (names.empty()) throw node.at("methods").error(tr("a class needs at least one method"));
  return signature;
}

Signature read_function(const Node& node) {
  node.allow_only({"name", "parameters", "returns", "class", "inferred"});
  const Node* name = node.find("name");
  const Node& returns = node.at("returns");
  const bool is_in_place = is_one_of(returns.text(), {"void", "length"});
  Signature signature{.name = name == nullptr ? "solution" : identifier(*name),
                      .parameters = read_parameters(&node.at("parameters")),
                      .returns = is_in_place ? Type{} : read_type(returns),
                      .is_named = name != nullptr};
  if (!is_in_place) return signature;
  if (!signature.parameters.empty()) signature.returns = signature.parameters[0].type;
  if (signature.returns.written_depth() == 0) {
    throw returns.error(
        tr("with '{}' the answer is the first argument, so that must be an array", returns.text()));
  }
  signature.gives = returns.text() == "void" ? Signature::Gives::nothing : Signature::Gives::length;
  return signature;
}

std::string parameters_yaml(const Signature& signature) {
  Strings parameters;
  for (const Parameter& parameter : signature.parameters)
    parameters.push_back(
        fmt::format("{{{}: {}}}", parameter.name, yaml_text(to_string(parameter.type))));
  return "[" + join(parameters, ", ") + "]";
}

std::string returns_yaml(const Signature& signature) {
  return signature.gives == Signature::Gives::length ? "length"
                                                     : to_string(signature.return_type());
}

}  // namespace

void limit_methods(const Signature& signature) {
  constexpr std::size_t most = 100;
  if (signature.methods.size() > most)
    throw InputError(tr("a class can have at most {} methods", most));
}

Signature read_signature(const Node& node) {
  const bool is_class = node.kind() == Node::Kind::map && node.find("class") != nullptr;
  Signature signature = is_class ? read_class(node) : read_function(node);
  signature.is_inferred = node.find("inferred") != nullptr && truth_of(node.at("inferred"));
  return signature;
}

std::string signature_yaml(const Signature& signature) {
  std::string text = "function:\n";
  if (signature.is_class() || signature.is_named || !signature.is_inferred)
    text += fmt::format("  {}: {}\n", signature.is_class() ? "class" : "name", signature.name);
  text += "  parameters: " + parameters_yaml(signature) + "\n";
  text += signature.is_class() ? "  methods:\n" : "  returns: " + returns_yaml(signature) + "\n";
  for (const Signature& method : signature.methods) {
    text += fmt::format("    - {{name: {}, parameters: {}, returns: {}}}\n", yaml_text(method.name),
                        parameters_yaml(method), yaml_text(returns_yaml(method)));
  }
  return signature.is_inferred ? text + "  inferred: true\n" : text;
}

}  // namespace grader
