#include "languages/cpp/functions.hpp"

#include "languages/cpp/c_forms.hpp"
#include "languages/cpp/calls.hpp"
#include "languages/driver.hpp"

namespace grader::cpp {
namespace {

/// C passes an array's sizes beside it, named as on Programmers.
Strings size_names(const std::string& name, int depth) {
  if (depth == 1) return {name + "_len"};
  if (depth == 2) return {name + "_rows", name + "_cols"};
  Strings names;
  for (int level = 1; level <= depth; ++level)
    names.push_back(fmt::format("{}_len{}", name, level));
  return names;
}

Strings c_parameters(const Signature& signature) {
  Strings list;
  for (const auto& [name, type] : signature.parameters) {
    list.push_back(c_type_name(type) + " " + name);
    for (const std::string& size : size_names(name, type.depth)) list.push_back("size_t " + size);
  }
  for (const std::string& size : size_names("result", signature.return_type().depth))
    list.push_back("size_t* " + size);
  return list;
}

/// A class is a structure, with functions that are named after it.
Strings c_declarations(const Signature& signature) {
  const auto declare = [](const std::string& type, const std::string& name, const Strings& list) {
    return fmt::format("{} {}({})", type, name, join(list, ", "));
  };
  if (!signature.is_class())
    return {declare(c_type_name(signature.return_type()), signature.name, c_parameters(signature))};
  const std::string prefix = c_prefix(signature.name);
  Strings all{declare(signature.name + "*", prefix + "Create",
                      c_parameters({"", signature.parameters, {}}))};
  for (const Signature& method : signature.methods) {
    Strings list = c_parameters(method);
    list.insert(list.begin(), signature.name + "* self");
    std::string name = method.name;
    name[0] = static_cast<char>(std::toupper(name[0]));
    all.push_back(declare(c_type_name(method.return_type()), prefix + name, list));
  }
  return all;
}

std::string c_declaration(const Signature& signature) {
  return join(c_declarations(signature), "; ");
}

std::string c_starter(const Signature& signature) {
  std::string text = "#include <stdbool.h>\n#include <stdlib.h>\n";
  if (signature.is_class())
    text += "\ntypedef struct {\n    int unused;\n} " + signature.name + ";\n";
  for (std::size_t i = 0; const std::string& declaration : c_declarations(signature)) {
    const Signature& own = i++ == 0 ? signature : signature.methods[i - 2];
    text += fmt::format("\n{} {{\n    {};\n}}\n", declaration,
                        own.is_class() ? "return calloc(1, sizeof(" + own.name + "))"
                                       : blank_return(own, "NULL", "NULL"));
  }
  return text;
}

std::string cpp_parameters(const Signature& signature) {
  return signature.with_list([&](const Parameter& parameter) {
    const bool is_changed = signature.gives != Signature::Gives::result && parameter.type.depth > 0;
    return type_name(parameter.type) + (is_changed ? "& " : " ") + parameter.name;
  });
}

std::string cpp_declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, cpp_declaration);
  return type_name(signature.return_type()) + " " + cpp_parameters(signature);
}

std::string cpp_function(const Signature& signature) {
  return fmt::format("{} {{\n    {};\n}}\n", cpp_declaration(signature),
                     blank_return(signature, "{}", "nullptr"));
}

std::string cpp_starter(const Signature& signature) {
  const std::string start = "#include <string>\n#include <vector>\n\nusing namespace std;\n\n";
  if (!signature.is_class()) return start + cpp_function(signature);
  return start + fmt::format("class {} {{\npublic:\n    {} {{\n    }}\n{}}};\n", signature.name,
                             cpp_parameters(signature), starter_methods(signature, cpp_function));
}

std::optional<Message> excuse_in_c(std::string_view errors, bool is_of_leetcode) {
  if (!is_of_leetcode || !contains_any(errors, {"uthash.h: No such", "'uthash.h' file not found"}))
    return std::nullopt;
  return lacks_library("uthash", verbatim("`sudo apt install uthash-dev`"));
}

}  // namespace

std::string c_type_name(Type type) {
  return spell(type,
               {"int", "long long", "double", "bool", "const char*", "char", "struct ListNode*",
                "struct TreeNode*", "void"},
               "", "*");
}

std::string type_name(Type type, const std::string& qualifier) {
  const std::string text = qualifier + "string";
  return spell(type,
               {"int", "long long", "double", "bool", text.c_str(), "char", "ListNode*",
                "TreeNode*", "void"},
               qualifier + "vector<", ">");
}

Functions c_functions() {
  return {.declaration = c_declaration,
          .starter = c_starter,
          .definitions = typed_definitions,
          .adapt = adapt_c_functions,
          .add_driver = add_c_driver,
          .arguments = ArgumentFormat::rectangular,
          .typing = Typing::loose,
          .containers = {"*", "[]"},
          .excuse = excuse_in_c};
}

Functions cpp_functions() {
  return {.declaration = cpp_declaration,
          .starter = cpp_starter,
          .definitions = typed_definitions,
          .add_driver = add_cpp_driver,
          .typing = Typing::loose,
          .containers = {"vector"}};
}

}  // namespace grader::cpp
