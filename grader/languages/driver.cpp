#include "languages/driver.hpp"

#include "languages/json_text.hpp"
#include "sandbox/protocol.hpp"

namespace grader {
namespace {

JsonValue script_call(const BoundCall& call) {
  JsonValue nodes = json_array();
  for (const DeclaredType& parameter : call.parameters)
    nodes.items.push_back(json_string(parameter.type.is_node() ? to_string(parameter.type) : ""));
  constexpr std::array gives{"result", "nothing", "length"};
  return json_array(
      {json_string(call.name),
       json_string(call.may_return ? "either" : gives.at(static_cast<std::size_t>(call.gives))),
       nodes});
}

}  // namespace

void add_script_driver(Layout& layout, const FunctionBinding& binding, const std::string& name,
                       std::string_view script) {
  JsonValue calls = json_array();
  for (const BoundCall& call : binding.calls) calls.items.push_back(script_call(call));
  const std::string nodes = binding.missing_nodes.empty() ? "" : "nodes";
  layout.files[name] = script;
  layout.files["grader_driver.json"] =
      json_text(json_array({json_string(layout.main), json_string(binding.owner),
                            json_string(binding.has_implicit_imports ? "all" : nodes), calls}));
  layout.entry = program_folder + ("/" + name);
}

Message lacks_library(std::string_view library, const Message& how_to_install) {
  return tr("The source needs {}, which its site has and this machine lacks. Install it with {}.",
            library, how_to_install);
}

std::string CallWriter::statements(const std::vector<BoundCall>& calls) {
  std::string text = statements_of(calls.front());
  if (calls.front().role == BoundCall::Role::function) return text;
  text += raw("[null") + fmt::format("{} grader_method = {};\nwhile (grader_method != 0) {{\n",
                                     words_.variable, words_.read_number);
  text += raw(",");
  for (std::size_t i = 1; i < calls.size(); ++i)
    text += fmt::format("if (grader_method == {}) {{\n{}}}\n", i, statements_of(calls[i]));
  return text + fmt::format("grader_method = {};\n}}\n", words_.read_number) + raw("]");
}

std::string CallWriter::statements_of(const BoundCall& call) {
  std::string text;
  Strings ids;
  for (const DeclaredType& parameter : call.parameters) {
    ids.push_back(fmt::format("grader_argument_{}", variables_++));
    text += read(parameter, ids.back());
  }
  const std::string value = invocation(call, ids);
  if (call.role == BoundCall::Role::constructor)
    return text + fmt::format("{} {} = {};\n", words_.variable, object, value);
  if (call.gives == Signature::Gives::result) return text + write(call.answer, value);
  if (call.role == BoundCall::Role::method) return text + value + ";\n" + raw("null");
  const std::string changed = write_argument(call.answer, ids.front());
  if (call.gives == Signature::Gives::nothing) return text + value + ";\n" + changed;
  return text + raw("[") + write({}, value) + raw(",") + changed + raw("]");
}

std::string CallWriter::write(const DeclaredType& /*type*/, const std::string& value) {
  return "grader_io.write(" + value + ");\n";
}

std::string CallWriter::invocation(const BoundCall& call, const Strings& ids) {
  const std::string list = "(" + join(ids, ", ") + ")";
  if (call.role == BoundCall::Role::constructor) return words_.receiver + list;
  const bool is_method = call.role == BoundCall::Role::method;
  return (is_method ? object + words_.member : words_.receiver) + call.name + list;
}

std::string CallWriter::raw(const char* json) const {
  return fmt::format("{}(\"{}\");\n", words_.write_raw, json);
}

std::string class_declaration(const Signature& signature,
                              std::string (*declaration)(const Signature&)) {
  Strings methods;
  for (const Signature& method : signature.methods) methods.push_back(declaration(method));
  return fmt::format("class {} {{ {} }}", signature.with_list(&Parameter::name),
                     join(methods, "; "));
}

std::string starter_methods(const Signature& signature, std::string (*write)(const Signature&)) {
  std::string text;
  for (const Signature& method : signature.methods) text += "\n" + indented(write(method));
  return text;
}

std::string indented(std::string_view lines) {
  std::string text;
  for (const std::string_view line : split_lines(lines)) text.append("    ").append(line) += '\n';
  return text;
}

}  // namespace grader
