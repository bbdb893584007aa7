#include "languages/cpp/functions.hpp"

#include <set>

#include "embedded/cpp_grader_driver_bridge_hpp.hpp"
#include "embedded/cpp_grader_driver_runtime_c.hpp"
#include "embedded/cpp_grader_driver_runtime_h.hpp"
#include "languages/cpp/cpp.hpp"

namespace grader::cpp {
namespace {

std::string c_type_name(Type type) {
  return spell(type, {"int", "long long", "double", "bool", "const char*"}, "", "*");
}

/// C passes an array's sizes beside it, named as on Programmers.
Strings size_names(const std::string& name, int depth) {
  if (depth == 1) return {name + "_len"};
  if (depth == 2) return {name + "_rows", name + "_cols"};
  Strings names;
  for (int level = 1; level <= depth; ++level)
    names.push_back(fmt::format("{}_len{}", name, level));
  return names;
}

std::string c_declaration(const Signature& signature) {
  Strings list;
  for (const auto& [name, type] : signature.parameters) {
    list.push_back(c_type_name(type) + " " + name);
    for (const std::string& size : size_names(name, type.depth)) list.push_back("size_t " + size);
  }
  for (const std::string& size : size_names("result", signature.returns.depth))
    list.push_back("size_t* " + size);
  return fmt::format("{} {}({})", c_type_name(signature.returns), signature.name, join(list, ", "));
}

std::string cpp_declaration(const Signature& signature) {
  return type_name(signature.returns) + " " + signature.with_list([](const Parameter& parameter) {
    return type_name(parameter.type) + " " + parameter.name;
  });
}

std::string c_starter(const Signature& signature) {
  return fmt::format("#include <stdbool.h>\n#include <stdlib.h>\n\n{} {{\n    return {};\n}}\n",
                     c_declaration(signature), blank_value(signature.returns, "NULL"));
}

std::string cpp_starter(const Signature& signature) {
  return fmt::format(
      "#include <string>\n#include <vector>\n\nusing namespace std;\n\n{} {{\n    return {};\n}}\n",
      cpp_declaration(signature), blank_value(signature.returns, "{}"));
}

/// Lifts the author's macros, so that none of them rewrites the driver's code.
std::string undefine_macros(const Layout& layout, const Signature& signature) {
  std::set<std::string> names;
  for (const auto& [file, text] : layout.files) {
    const std::vector<Token> tokens = tokenize(text, family().syntax);
    for (std::size_t i = 2; i < tokens.size(); ++i) {
      if (tokens[i - 2].text == "#" && tokens[i - 1].text == "define")
        names.emplace(tokens[i].text);
    }
  }
  std::string lines;
  for (const std::string& name : names) {
    if (name != signature.name && !name.starts_with('_')) lines += "#undef " + name + "\n";
  }
  return lines;
}

int kind_of(Type type) {
  return static_cast<int>(type.scalar);
}

std::string cpp_call(const Signature& signature, const std::string& undefinitions) {
  std::string types;
  std::string reads;
  Strings arguments;
  for (const auto& [name, type] : signature.parameters) {
    const std::string id = "grader_argument_" + std::to_string(arguments.size());
    types += fmt::format("typedef {} {}_type;\n", type_name(type, "std::"), id);
    reads += fmt::format("  {0}_type {0}{{}};\n  grader_driver::read({0});\n", id);
    arguments.push_back(id);
  }
  const auto include_if_used = [&](const std::string& header) {
    return contains(types, "std::" + header) ? "#include <" + header + ">\n" : "";
  };
  // The types come before the macros are lifted, so `#define int long long` reaches them too.
  return include_if_used("string") + include_if_used("vector") + types + undefinitions +
         fmt::format(
             "#include \"grader_driver_bridge.hpp\"\n"
             "extern \"C\" void grader_call(void) {{\n{}"
             "  grader_driver::Result<{}, {}>::write({}({}));\n}}\n",
             reads, kind_of(signature.returns), signature.returns.depth, signature.name,
             join(arguments, ", "));
}

std::string c_call(const Signature& signature, const std::string& undefinitions) {
  const auto c_type = [](Type type) { return replace_all(c_type_name(type), "bool", "_Bool"); };
  std::string body;
  Strings arguments;
  for (const auto& [name, type] : signature.parameters) {
    const std::string id = "grader_argument_" + std::to_string(arguments.size());
    const bool pointer = type.depth > 0 || type.scalar == Type::Scalar::string;
    body += fmt::format(
        "  {0} {1};\n  grader_size {1}_sizes[4] = {{0}};\n  grader_read(&{1}, {2}, {3}, "
        "{1}_sizes);\n",
        pointer ? "void*" : c_type(type), id, kind_of(type), type.depth);
    arguments.push_back(id);
    for (int level = 0; level < type.depth; ++level) {
      arguments.push_back(fmt::format("{}_sizes[{}]", id, level));
    }
  }
  Type returned = signature.returns;
  for (int level = 0; level < returned.depth; ++level) {
    arguments.push_back(fmt::format("&grader_sizes[{}]", level));
  }
  const bool pointer = returned.depth > 0 || returned.scalar == Type::Scalar::string;
  if (!pointer && returned.scalar == Type::Scalar::int32) returned.scalar = Type::Scalar::int64;
  return undefinitions +
         fmt::format(
             "#include \"grader_driver_runtime.h\"\nvoid grader_call(void) {{\n{}"
             "  grader_size grader_sizes[4] = {{0}};\n  {} grader_result = {}({});\n"
             "  grader_write(&grader_result, {}, {}, grader_sizes);\n}}\n",
             body, pointer ? "const void*" : c_type(returned), signature.name,
             join(arguments, ", "), kind_of(returned), returned.depth);
}

/// The call shares the author's translation unit, so it sees the function exactly as declared and
/// follows every line of theirs. Whatever needs a library header is in a unit of its own.
void add_call(Layout& layout, const std::string& extension, const std::string& call) {
  layout.files["grader_driver" + extension] = "#include \"" + layout.main + "\"\n" + call;
  layout.files["grader_driver_runtime" + extension] = embedded::cpp_grader_driver_runtime_c;
  layout.files["grader_driver_runtime.h"] = embedded::cpp_grader_driver_runtime_h;
  layout.files["grader_driver_bridge.hpp"] = embedded::cpp_grader_driver_bridge_hpp;
  std::erase(layout.sources, layout.main);
  layout.sources.push_back("grader_driver" + extension);
  layout.sources.push_back("grader_driver_runtime" + extension);
  layout.flags.emplace_back("-Wl,--wrap=main");  // the author's own main is left alone, and unused
}

}  // namespace

std::string type_name(Type type, const std::string& qualifier) {
  const std::string text = qualifier + "string";
  return spell(type, {"int", "long long", "double", "bool", text.c_str()}, qualifier + "vector<",
               ">");
}

Functions c_functions() {
  const auto add_driver = [](Layout& layout, const Signature& signature) {
    add_call(layout, ".c", c_call(signature, undefine_macros(layout, signature)));
  };
  return {c_declaration, c_starter, add_driver, ArgumentFormat::rectangular};
}

Functions cpp_functions() {
  const auto add_driver = [](Layout& layout, const Signature& signature) {
    add_call(layout, ".cpp", cpp_call(signature, undefine_macros(layout, signature)));
  };
  return {cpp_declaration, cpp_starter, add_driver};
}

}  // namespace grader::cpp
