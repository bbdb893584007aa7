#include "languages/csharp/layout.hpp"

#include <utility>

#include "embedded/csharp_driver_cs.hpp"
#include "embedded/csharp_listnode_cs.hpp"
#include "embedded/csharp_treenode_cs.hpp"
#include "embedded/csharp_usings_cs.hpp"
#include "languages/csharp/csharp.hpp"
#include "languages/csharp/syntax.hpp"
#include "languages/driver.hpp"

namespace grader::csharp {
namespace {

constexpr ScalarWords scalar_names{"int",  "long",     "double",   "bool", "string",
                                   "char", "ListNode", "TreeNode", "void"};

/// An array of several dimensions is one block, as in `int[,]`.
std::string as_block(const std::string& scalar, int depth) {
  return depth == 0 ? scalar : scalar + "[" + std::string(depth - 1, ',') + "]";
}

std::string type_name(Type type) {
  return as_block(spell({type.scalar}, scalar_names, "", ""), type.depth);
}

class CSharpCalls : public CallWriter {
 public:
  CSharpCalls(const std::string& receiver, const Definitions& definitions)
      : CallWriter({receiver}), definitions_(definitions) {}

 private:
  std::string read(const DeclaredType& type, const std::string& id) override {
    std::string spelt = type.is_known() ? type.scalar : type_name({type.type.scalar});
    if (type.type.is_node() && !definitions_.type_named(spelt).empty())
      spelt = "global::" + definitions_.type_named(spelt);
    if (type.is_rectangular) spelt = as_block(spelt, type.type.depth);
    for (auto each = type.containers.rbegin();
         each != type.containers.rend() && !type.is_rectangular; ++each)
      spelt = *each == "[]" ? spelt + "[]" : fmt::format("{}<{}>", *each, spelt);
    return fmt::format("var {} = grader_io.Read<{}>();\n", id, spelt);
  }

  const Definitions& definitions_;
};

/// For each class that defines `method`, what goes before that name in a call.
Strings receivers_of(const std::string& method, std::string_view source) {
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  const TokenView at(tokens);
  Strings receivers;
  Strings scopes{"global::"};  // for each open brace, what qualifies a name in it; "" in a method
  std::string declared;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string scope = scopes.back();
    if (at[i] == "{") scopes.push_back(std::exchange(declared, ""));
    if (at[i] == "}" && scopes.size() > 1) scopes.pop_back();
    if (at[i] == ";") declared.clear();
    if (scope.empty()) continue;
    const bool is_constraint = at[i - 1] == ":" || at[i - 1] == ",";
    if (at[i] == "namespace") {
      std::size_t end = i + 1;
      const std::string name = at.dotted(end);
      (at[end] == ";" ? scopes.back() : declared) = scope + name + ".";
    } else if (is_one_of(at[i], {"class", "struct", "record"}) && at.is_word(i + 1) &&
               !is_constraint) {
      declared = scope + std::string(at[i + 1]) + ".";
    } else if (at[i] == method && scopes.size() > 1 && names_method(at, i)) {
      receivers.push_back(is_static(at, i) ? scope
                                           : "new " + scope.substr(0, scope.size() - 1) + "().");
    }
  }
  return receivers;
}

void add_driver(Layout& layout, const FunctionBinding& binding, const std::string& receiver) {
  const auto add = [&](const std::string& name, const std::string& text) {
    layout.files[name] = text;
    layout.sources.push_back(name);
  };
  for (const std::string& node : binding.missing_nodes) {
    add("grader_driver_" + node + ".cs",
        std::string(node == "ListNode" ? embedded::csharp_listnode_cs
                                       : embedded::csharp_treenode_cs));
  }
  binding.apply_to(layout);
  add("grader_driver.cs", std::string(embedded::csharp_driver_cs));
  add("grader_driver_call.cs",
      fmt::format(
          "static class GraderDriverCall {{\nstatic void Main() {{\n"
          "var grader_io = new global::grader_driver.Driver();\n{}grader_io.Finish();\n}}\n}}\n",
          CSharpCalls(receiver, binding.definitions).statements(binding.calls)));
  layout.flags.emplace_back("-main:GraderDriverCall");  // the author's own Main is left unused
}

/// Calls the method of the class `Solution`, or else the first of that name.
void call_function(Layout& layout, const FunctionBinding& binding, const Language& language) {
  std::string chosen;
  for (const std::string& file : layout.sources) {
    for (const std::string& receiver : receivers_of(binding.landmark(), layout.files.at(file))) {
      if (!chosen.empty() && !contains_any(receiver, {"Solution.", "Solution("})) continue;
      chosen = receiver;
      layout.main = file;
    }
  }
  if (binding.signature.is_class()) {
    const std::string type = binding.definitions.type_named(binding.owner);
    chosen = type.empty() ? "" : "new global::" + type;
  }
  if (chosen.empty()) {
    layout.defect = missing_function(binding.signature, language);
  } else {
    add_driver(layout, binding, chosen);
  }
}

std::string parameters_of(const Signature& signature) {
  return signature.with_list([](const Parameter& parameter) {
    static const Strings keywords = split_words(
        "as base checked decimal event fixed in internal is lock object operator out params "
        "ref string");
    return type_name(parameter.type) + (is_one_of(parameter.name, keywords) ? " @" : " ") +
           parameter.name;
  });
}

std::string method(const Signature& signature) {
  return fmt::format("{} {{\n    {};\n}}\n", declaration(signature),
                     blank_return(signature, "new " + type_name(signature.returns) + " {}"));
}

}  // namespace

Layout lay_out_project(const Submission& submission, const std::optional<Signature>& signature) {
  Layout layout = lay_out_files(submission, std::nullopt);
  std::erase_if(layout.sources, [](const std::string& name) {
    return contains_any("/" + name, {"/obj/Debug/", "/obj/Release/"});
  });
  if (signature) call_function(layout, bind_function(submission, *signature), *submission.language);
  layout.files["grader_usings.cs"] = embedded::csharp_usings_cs;
  layout.sources.emplace_back("grader_usings.cs");
  return layout;
}

std::string declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, declaration);
  return "public " + type_name(signature.return_type()) + " " + parameters_of(signature);
}

std::string function_starter(const Signature& signature) {
  const std::string start = "using System;\n\npublic class ";
  if (!signature.is_class()) return start + "Solution {\n" + indented(method(signature)) + "}\n";
  return start + fmt::format("{} {{\n    public {} {{\n    }}\n{}}}\n", signature.name,
                             parameters_of(signature), starter_methods(signature, method));
}

}  // namespace grader::csharp
