#include "languages/kotlin/layout.hpp"

#include <cctype>

#include "embedded/kotlin_driver_kt.hpp"
#include "languages/kotlin/outline.hpp"

namespace grader::kotlin {
namespace {

/// `qualifier` goes before each of the library's names.
std::string type_name(Type type, const std::string& qualifier = "") {
  const bool is_primitive_array = type.depth > 0 && type.scalar != Type::Scalar::string;
  if (type.depth > (is_primitive_array ? 1 : 0))
    return qualifier + "Array<" + type_name({type.scalar, type.depth - 1}, qualifier) + ">";
  return qualifier + spell(type, {"Int", "Long", "Double", "Boolean", "String"}, "", "Array");
}

/// The class that holds the functions of `main.kt` is `MainKt`.
std::string class_of_file(std::string stem) {
  stem[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(stem[0])));
  return stem + "Kt";
}

/// A stack names a file without its folder, so all lie side by side.
std::string free_stem(const SourceFile& file, const Strings& classes) {
  std::string stem = fs::path(file.name).stem();
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (stem.empty() || is_digit(stem[0]) || !std::ranges::all_of(stem, is_plain)) stem = "Unnamed";
  while (is_one_of(class_of_file(stem), classes)) stem += '_';
  return stem;
}

void add_driver(Layout& layout, const Signature& signature, const std::string& package,
                const Owner& owner) {
  const std::string receiver =
      owner.kind == Owner::Kind::file
          ? ""
          : owner.name + (owner.kind == Owner::Kind::instance ? "()." : ".");
  const std::string call = signature.with_list([](const Parameter& parameter) {
    return "grader_io.read<" + type_name(parameter.type, "kotlin.") + ">()";
  });
  layout.files["grader_driver.kt"] = embedded::kotlin_driver_kt;
  layout.files["grader_driver_call.kt"] = fmt::format(
      "{}object GraderDriverCall {{\n"
      "  @kotlin.jvm.JvmStatic fun main(args: kotlin.Array<kotlin.String>) {{\n"
      "    val grader_io = grader_driver.Driver()\n"
      "    grader_io.finish({}{})\n  }}\n}}\n",
      package.empty() ? "" : "package " + package + "\n", receiver, call);
  layout.sources.insert(layout.sources.end(), {"grader_driver.kt", "grader_driver_call.kt"});
  layout.entry = "GraderDriverCall";
}

/// A program's `main` is best outside any class, and a problem's function in `Solution`.
int rank_of(const Owner& owner, const std::optional<Signature>& signature) {
  if (signature && owner.name == "Solution") return 3;
  if (owner.kind == Owner::Kind::file) return 2;
  return signature || owner.kind != Owner::Kind::instance ? 1 : 0;
}

}  // namespace

Layout lay_out_classes(const Submission& submission, const std::optional<Signature>& signature) {
  Layout layout;
  Strings classes;
  std::string package;
  Owner best;
  int best_rank = 0;
  for (const SourceFile& file : submission.files) {
    const std::string stem = submission.files.size() == 1 ? "main" : free_stem(file, classes);
    classes.push_back(class_of_file(stem));
    layout.add_source(stem + ".kt", file);
    const Outline outline = outline_of(file.text, signature ? signature->name : "main");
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
  if (signature) add_driver(layout, *signature, package, best);
  layout.entry =
      replace_all(package.empty() ? layout.entry : package + "." + layout.entry, "`", "");
  return layout;
}

std::string declaration(const Signature& signature) {
  const std::string call = signature.with_list([](const Parameter& parameter) {
    const std::string quote =
        is_one_of(parameter.name, {"as", "fun", "in", "is", "object", "val", "var", "when"}) ? "`"
                                                                                             : "";
    return quote + parameter.name + quote + ": " + type_name(parameter.type);
  });
  return "fun " + call + ": " + type_name(signature.returns);
}

std::string function_starter(const Signature& signature) {
  const std::string type = type_name(signature.returns);
  return fmt::format(
      "class Solution {{\n    {} {{\n        return {}\n    }}\n}}\n", declaration(signature),
      blank_value(signature.returns, type.starts_with("Array<") ? "arrayOf()" : type + "(0)"));
}

}  // namespace grader::kotlin
