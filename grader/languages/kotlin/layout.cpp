#include "languages/kotlin/layout.hpp"

#include <cctype>
#include <ranges>

#include "embedded/kotlin_driver_kt.hpp"
#include "languages/driver.hpp"
#include "languages/kotlin/outline.hpp"

namespace grader::kotlin {
namespace {

constexpr ScalarWords scalar_names{"Int",  "Long",      "Double",    "Boolean", "String",
                                   "Char", "ListNode?", "TreeNode?", "Unit"};

bool is_primitive(Type type) {
  return type.scalar != Type::Scalar::string && !type.is_node();
}

std::string type_name(Type type) {
  if (type.depth > (is_primitive(type) ? 1 : 0))
    return "Array<" + type_name({type.scalar, type.depth - 1}) + ">";
  return spell(type, scalar_names, "", "Array");
}

class KotlinCalls : public CallWriter {
 public:
  KotlinCalls(const std::string& receiver, const Definitions& definitions)
      : CallWriter({receiver}), definitions_(definitions) {}

 private:
  std::string item_class(const DeclaredType& type) const {
    if (!type.type.is_node()) return "kotlin." + type.scalar;
    const std::string own = definitions_.type_named(type.scalar);
    return own.empty() ? type.scalar : own;
  }

  std::string read(const DeclaredType& declared, const std::string& id) override {
    const DeclaredType type =
        declared.is_known() ? declared : declared_type(type_name(declared.type));
    std::string spelt =
        item_class(type) + (type.type.is_node() && contains(type.written, "?") ? "?" : "");
    std::string levels;
    for (const std::string& each : std::views::reverse(type.containers)) {
      const bool is_array = each == "[]" || each == "Array";
      spelt = each == "[]"
                  ? spelt + "Array"
                  : fmt::format("kotlin.{}{}<{}>", is_array ? "" : "collections.", each, spelt);
      levels.insert(0, is_array ? "[" : "L");
    }
    return fmt::format("val {} = grader_io.read<{}>({}::class.{}, \"{}\");\n", id, spelt,
                       item_class(type),
                       is_one_of("[]", type.containers) ? "java" : "javaObjectType", levels);
  }

  const Definitions& definitions_;
};

/// The class that holds the functions of `main.kt` is `MainKt`.
std::string class_of_file(std::string stem) {
  stem[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(stem[0])));
  return stem + "Kt";
}

/// A stack names a file without its folder, so all lie side by side.
std::string free_stem(const SourceFile& file, const Strings& classes) {
  std::string stem = fs::path(file.name).stem();
  if (stem.empty() || is_digit(stem[0]) || !std::ranges::all_of(stem, is_name_letter))
    stem = "Unnamed";
  while (is_one_of(class_of_file(stem), classes)) stem += '_';
  return stem;
}

void add_driver(Layout& layout, const FunctionBinding& binding, const std::string& package,
                const Owner& owner) {
  const std::string heading = package.empty() ? "" : "package " + package + "\n";
  const auto add = [&](const std::string& name, const std::string& text) {
    layout.files[name] = text;
    layout.sources.push_back(name);
  };
  std::string& source = layout.files.at(layout.main);
  if (binding.has_implicit_imports && package.empty() &&
      !contains_any(source, {"@file:", "import java.util.*"}))
    source.insert(0, "import java.util.*; ");  // on the first line, so that none moves
  for (const std::string& node : binding.missing_nodes) {
    const auto link = [&](const char* name) {
      return fmt::format("var {}: {}? = null\n", name, node);
    };
    add("grader_driver_" + node + ".kt",
        fmt::format("{}class {}(var `val`: Int = 0) {{\n{}}}\n", heading, node,
                    node == "ListNode" ? link("next") : link("left") + link("right")));
  }
  if (!binding.apply_to(layout)) return;
  std::string receiver = owner.name;
  if (owner.kind != Owner::Kind::file && !binding.signature.is_class())
    receiver += owner.kind == Owner::Kind::instance ? "()." : ".";
  add("grader_driver.kt", std::string(embedded::kotlin_driver_kt));
  add("grader_driver_call.kt",
      fmt::format("{}object GraderDriverCall {{\n"
                  "@kotlin.jvm.JvmStatic fun main(args: kotlin.Array<kotlin.String>) {{\n"
                  "val grader_io = grader_driver.Driver()\n{}grader_io.finish()\n}}\n}}\n",
                  heading, KotlinCalls(receiver, binding.definitions).statements(binding.calls)));
  layout.entry = "GraderDriverCall";
}

/// A program's `main` is best outside any class, and a problem's function in `Solution`.
int rank_of(const Owner& owner, const std::optional<Signature>& signature) {
  if (signature && owner.name == (signature->is_class() ? signature->name : "Solution")) return 3;
  if (owner.kind == Owner::Kind::file) return 2;
  return signature || owner.kind != Owner::Kind::instance ? 1 : 0;
}

std::string parameters_of(const Signature& signature) {
  return signature.with_list([](const Parameter& parameter) {
    const bool is_keyword =
        is_one_of(parameter.name, {"as", "fun", "in", "is", "object", "val", "var", "when"});
    return (is_keyword ? "`" + parameter.name + "`" : parameter.name) + ": " +
           type_name(parameter.type);
  });
}

std::string method(const Signature& signature) {
  const std::string type = type_name(signature.returns);
  return fmt::format(
      "{} {{\n    {}\n}}\n", declaration(signature),
      blank_return(signature, type.starts_with("Array<") ? "arrayOf()" : type + "(0)"));
}

}  // namespace

Layout lay_out_classes(const Submission& submission, const std::optional<Signature>& signature) {
  Layout layout;
  std::optional<FunctionBinding> binding;
  if (signature) binding = bind_function(submission, *signature);
  Strings classes;
  std::string package;
  Owner best;
  int best_rank = 0;
  for (const SourceFile& file : submission.files) {
    const std::string stem = submission.files.size() == 1 ? "main" : free_stem(file, classes);
    classes.push_back(class_of_file(stem));
    layout.add_source(stem + ".kt", file);
    const Outline outline = outline_of(file.text, binding ? binding->landmark() : "main");
    const std::string& own_class = outline.jvm_name.empty() ? classes.back() : outline.jvm_name;
    for (const Owner& owner : outline.owners) {
      if (rank_of(owner, signature) <= best_rank) continue;
      best_rank = rank_of(owner, signature);
      best = owner;
      package = outline.package;
      layout.main = stem + ".kt";
      layout.entry = owner.kind == Owner::Kind::file ? own_class : owner.name;
    }
  }
  if (best_rank == 0) {
    layout.defect = signature ? missing_function(*signature, *submission.language)
                              : tr("There is no `fun main()` outside a class.");
    return layout;
  }
  if (binding) add_driver(layout, *binding, package, best);
  layout.entry =
      replace_all(package.empty() ? layout.entry : package + "." + layout.entry, "`", "");
  return layout;
}

std::string declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, declaration);
  return "fun " + parameters_of(signature) + ": " + type_name(signature.return_type());
}

std::string function_starter(const Signature& signature) {
  if (!signature.is_class()) return "class Solution {\n" + indented(method(signature)) + "}\n";
  return "class " + parameters_of(signature) + " {" + starter_methods(signature, method) + "}\n";
}

}  // namespace grader::kotlin
