#include "language/signature.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr int deepest = 4;

struct Spellings {
  const char* neutral;
  const char* c;
  const char* java;
  const char* python;
  const char* javascript;
  const char* blank;
};

/// In the order of Type::Scalar.
constexpr std::array<Spellings, 5> spellings{{
    {"int", "int", "int", "int", "number", "0"},
    {"long", "long long", "long", "int", "number", "0"},
    {"double", "double", "double", "float", "number", "0.0"},
    {"bool", "bool", "boolean", "bool", "boolean", "false"},
    {"string", "const char*", "String", "str", "string", "\"\""},
}};

const Spellings& spellings_of(Type type) {
  return spellings.at(static_cast<std::size_t>(type.scalar));
}

std::string wrap(std::string inner, int times, const std::string& before,
                 const std::string& after) {
  for (; times > 0; --times) inner = before + inner + after;
  return inner;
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

std::string parameter_list(const Signature& signature, Family family) {
  Strings list;
  for (const auto& [name, type] : signature.parameters) {
    if (family == Family::python) {
      list.push_back(name + ": " + spell(type, family));
    } else {
      list.push_back(family == Family::javascript ? name : spell(type, family) + " " + name);
    }
    if (family != Family::c) continue;
    for (const std::string& size : size_names(name, type.depth)) list.push_back("size_t " + size);
  }
  if (family == Family::c) {
    for (const std::string& size : size_names("result", signature.returns.depth)) {
      list.push_back("size_t* " + size);
    }
  }
  return join(list, ", ");
}

std::string blank_value(Type type, Family family) {
  if (type.depth == 0) {
    const bool capital = family == Family::python && type.scalar == Type::Scalar::boolean;
    return capital ? "False" : spellings_of(type).blank;
  }
  if (family == Family::java) return "new " + spell(type, family) + " {}";
  if (is_c_or_cpp(family)) return family == Family::c ? "NULL" : "{}";
  return "[]";
}

std::string javascript_comment(const Signature& signature) {
  std::string comment = "/**\n";
  for (const auto& [name, type] : signature.parameters) {
    comment += fmt::format(" * @param {{{}}} {}\n", spell(type, Family::javascript), name);
  }
  return comment +
         fmt::format(" * @returns {{{}}}\n */\n", spell(signature.returns, Family::javascript));
}

}  // namespace

Type parse_type(std::string_view text) {
  Type type;
  for (text = trim(text); text.ends_with("[]"); text = trim(text.substr(0, text.size() - 2))) {
    ++type.depth;
  }
  if (type.depth > deepest) {
    throw InputError(
        tr("arrays nest at most {} deep", "배열은 {}차원까지만 쓸 수 있습니다", deepest));
  }
  if (text == "float") text = "double";
  if (text == "boolean") text = "bool";
  Strings names;
  for (const Spellings& known : spellings) {
    type.scalar = static_cast<Type::Scalar>(names.size());
    if (text == known.neutral) return type;
    names.emplace_back(known.neutral);
  }
  throw InputError(
      tr("unknown type '{}'{}", "알 수 없는 타입 '{}'{}", text, suggestion(text, names)));
}

std::string to_string(Type type) {
  return wrap(spellings_of(type).neutral, type.depth, "", "[]");
}

std::string spell(Type type, Family family, const std::string& qualifier) {
  const Spellings& names = spellings_of(type);
  const bool text = type.scalar == Type::Scalar::string;
  switch (family) {
    case Family::c:
      return wrap(names.c, type.depth, "", "*");
    case Family::cpp:
      return wrap(text ? qualifier + "string" : names.c, type.depth, qualifier + "vector<", ">");
    case Family::java:
      return wrap((text ? qualifier : "") + names.java, type.depth, "", "[]");
    case Family::python:
      return wrap(names.python, type.depth, "list[", "]");
    default:
      return wrap(names.javascript, type.depth, "", "[]");
  }
}

std::string declaration(const Signature& signature, Family family) {
  const std::string call = signature.name + "(" + parameter_list(signature, family) + ")";
  const std::string returned = spell(signature.returns, family);
  if (family == Family::python) return "def " + call + " -> " + returned + ":";
  if (family == Family::javascript) return "function " + call;
  return (family == Family::java ? "public " : "") + returned + " " + call;
}

std::string starter_code(const Signature& signature, Family family) {
  const std::string head = declaration(signature, family);
  const std::string result = "return " + blank_value(signature.returns, family);
  const std::string function = fmt::format("{} {{\n    {};\n}}\n", head, result);
  switch (family) {
    case Family::c:
      return "#include <stdbool.h>\n#include <stdlib.h>\n\n" + function;
    case Family::cpp:
      return "#include <string>\n#include <vector>\n\nusing namespace std;\n\n" + function;
    case Family::java:
      return fmt::format("class Solution {{\n    {} {{\n        {};\n    }}\n}}\n", head, result);
    case Family::python:
      return fmt::format("{}\n    {}\n", head, result);
    default:
      return javascript_comment(signature) + function;
  }
}

}  // namespace grader
