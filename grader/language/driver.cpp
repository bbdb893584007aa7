#include "language/driver.hpp"

#include <set>

#include "base/error.hpp"
#include "embedded/cpp_bridge.hpp"
#include "embedded/java_driver.hpp"
#include "embedded/javascript_driver.hpp"
#include "embedded/native_header.hpp"
#include "embedded/native_runtime.hpp"
#include "embedded/python_driver.hpp"
#include "lexer/lexer.hpp"
#include "sandbox/protocol.hpp"

namespace grader {
namespace {

/// Lifts the author's macros, so that none of them rewrites the driver's code.
std::string undefine_macros(const Layout& layout, const Signature& signature, Family family) {
  std::set<std::string> names;
  for (const auto& [file, text] : layout.files) {
    const std::vector<Token> tokens = tokenize(text, family);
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
    types += fmt::format("typedef {} {}_type;\n", spell(type, Family::cpp, "std::"), id);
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
  const auto c_type = [](Type type) {
    return replace_all(spell(type, Family::c), "bool", "_Bool");
  };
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
void add_native_driver(Layout& layout, const Signature& signature, Family family) {
  const std::string undefinitions = undefine_macros(layout, signature, family);
  const std::string extension = family == Family::c ? ".c" : ".cpp";
  layout.files["grader_driver" + extension] =
      "#include \"" + layout.main + "\"\n" +
      (family == Family::c ? c_call(signature, undefinitions) : cpp_call(signature, undefinitions));
  layout.files["grader_driver_runtime" + extension] = embedded::native_runtime;
  layout.files["grader_driver_runtime.h"] = embedded::native_header;
  layout.files["grader_driver_bridge.hpp"] = embedded::cpp_bridge;
  std::erase(layout.sources, layout.main);
  layout.sources.push_back("grader_driver" + extension);
  layout.sources.push_back("grader_driver_runtime" + extension);
  layout.flags.emplace_back("-Wl,--wrap=main");  // the author's own main is left alone, and unused
}

}  // namespace

void require_driver(const Language& language) {
  if (language.family != Family::other) return;
  throw InputError(
      tr("this is a function problem, which takes C, C++, Java, Python or JavaScript, "
         "not {}",
         "함수형 문제는 C, C++, Java, Python, JavaScript로만 풀 수 있습니다 ({} 불가)",
         language.name));
}

void add_driver(Layout& layout, const Signature& signature, Family family) {
  if (is_c_or_cpp(family)) {
    add_native_driver(layout, signature, family);
    return;
  }
  const std::string name = family == Family::python ? "grader_driver.py" : "grader_driver.cjs";
  layout.files[name] =
      family == Family::python ? embedded::python_driver : embedded::javascript_driver;
  layout.files["grader_driver.txt"] = signature.name + "\n" + layout.main;
  layout.entry = program_folder + ("/" + name);
}

void add_java_driver(Layout& layout, const Signature& signature, const std::string& package,
                     const std::string& owner) {
  Strings arguments;
  for (const Parameter& parameter : signature.parameters) {
    arguments.push_back(fmt::format("({0}) driver.read({0}.class)",
                                    spell(parameter.type, Family::java, "java.lang.")));
  }
  layout.files["grader_driver/Driver.java"] = embedded::java_driver;
  layout.files["grader_driver_call.java"] = fmt::format(
      "{}final class GraderDriverCall {{\n"
      "  public static void main(java.lang.String[] unused) throws java.lang.Throwable {{\n"
      "    grader_driver.Driver driver = new grader_driver.Driver();\n"
      "    driver.finish(new {}().{}({}));\n  }}\n}}\n",
      package.empty() ? "" : "package " + package + ";\n", replace_all(owner, "$", "."),
      signature.name, join(arguments, ", "));
  layout.sources.emplace_back("grader_driver/Driver.java");
  layout.sources.emplace_back("grader_driver_call.java");
  layout.entry = (package.empty() ? "" : package + ".") + "GraderDriverCall";
}

}  // namespace grader
