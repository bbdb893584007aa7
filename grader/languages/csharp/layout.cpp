#include "languages/csharp/layout.hpp"

#include <utility>

#include "embedded/csharp_driver_cs.hpp"
#include "embedded/csharp_usings_cs.hpp"
#include "languages/csharp/csharp.hpp"
#include "languages/csharp/syntax.hpp"

namespace grader::csharp {
namespace {

/// An array of several dimensions is one block, as in `int[,]`.
std::string type_name(Type type) {
  const std::string scalar =
      spell({type.scalar}, {"int", "long", "double", "bool", "string"}, "", "");
  return type.depth == 0 ? scalar : scalar + "[" + std::string(type.depth - 1, ',') + "]";
}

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

void add_driver(Layout& layout, const Signature& signature, const std::string& receiver) {
  const std::string call = signature.with_list([](const Parameter& parameter) {
    return "driver.Read<" + type_name(parameter.type) + ">()";
  });
  layout.files["grader_driver.cs"] = embedded::csharp_driver_cs;
  layout.files["grader_driver_call.cs"] = fmt::format(
      "static class GraderDriverCall {{\n  static void Main() {{\n"
      "    var driver = new global::grader_driver.Driver();\n    driver.Finish({}{});\n  }}\n}}\n",
      receiver, call);
  layout.sources.insert(layout.sources.end(), {"grader_driver.cs", "grader_driver_call.cs"});
  layout.flags.emplace_back("-main:GraderDriverCall");  // the author's own Main is left unused
}

/// Calls the method of the class `Solution`, or else the first of that name.
void call_function(Layout& layout, const Signature& signature, const Language& language) {
  std::string chosen;
  for (const std::string& file : layout.sources) {
    for (const std::string& receiver : receivers_of(signature.name, layout.files.at(file))) {
      if (!chosen.empty() && !contains_any(receiver, {"Solution.", "Solution("})) continue;
      chosen = receiver;
      layout.main = file;
    }
  }
  if (chosen.empty()) {
    layout.defect = missing_function(signature, language);
  } else {
    add_driver(layout, signature, chosen);
  }
}

}  // namespace

Layout lay_out_project(const Submission& submission, const std::optional<Signature>& signature) {
  Layout layout = lay_out_files(submission, std::nullopt);
  std::erase_if(layout.sources, [](const std::string& name) {
    return contains_any("/" + name, {"/obj/Debug/", "/obj/Release/"});
  });
  if (signature) call_function(layout, *signature, *submission.language);
  layout.files["grader_usings.cs"] = embedded::csharp_usings_cs;
  layout.sources.emplace_back("grader_usings.cs");
  return layout;
}

std::string declaration(const Signature& signature) {
  return "public " + type_name(signature.returns) + " " +
         signature.with_list([](const Parameter& parameter) {
           static const Strings keywords = split_words(
               "as base checked decimal event fixed in internal is lock object operator out params "
               "ref string");
           return type_name(parameter.type) + (is_one_of(parameter.name, keywords) ? " @" : " ") +
                  parameter.name;
         });
}

std::string function_starter(const Signature& signature) {
  return fmt::format(
      "using System;\n\npublic class Solution {{\n    {} {{\n        return {};\n    }}\n}}\n",
      declaration(signature),
      blank_value(signature.returns, "new " + type_name(signature.returns) + " {}"));
}

}  // namespace grader::csharp
