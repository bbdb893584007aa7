#include "languages/java/layout.hpp"

#include <algorithm>

#include "embedded/java_driver_java.hpp"
#include "languages/java/java.hpp"
#include "languages/java/outline.hpp"

namespace grader::java {
namespace {

std::string type_name(Type type) {
  return spell(type, {"int", "long", "double", "boolean", "String"}, "", "[]");
}

void add_driver(Layout& layout, const Signature& signature, const std::string& package,
                const std::string& owner) {
  Strings arguments;
  for (const Parameter& parameter : signature.parameters) {
    arguments.push_back(
        fmt::format("({0}) driver.read({0}.class)",
                    replace_all(type_name(parameter.type), "String", "java.lang.String")));
  }
  layout.files["grader_driver/Driver.java"] = embedded::java_driver_java;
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

/// A compact source file is a class that is named after the file, and no other may have that name.
std::string name_for_compact_file(const Submission& submission, const Layout& layout) {
  std::string name = "Main";
  const auto mentions = [&](const SourceFile& file) {
    return mention_of(name, file, family().syntax) > 0;
  };
  while (layout.files.contains(name + ".java") ||
         std::any_of(submission.files.begin(), submission.files.end(), mentions)) {
    name = name == "Main" ? "CompactMain" : name + "_";
  }
  return name;
}

}  // namespace

Layout lay_out_classes(const Submission& submission, const std::optional<Signature>& signature) {
  const std::string usual = signature ? "Solution" : "Main";
  Layout layout;
  std::string package;
  std::string owner;
  bool is_compact = false;
  int best_rank = 0;
  for (const SourceFile& file : submission.files) {
    JavaOutline outline = outline_java(file.text, signature ? signature->name : "main");
    if (outline.is_compact) {
      outline.public_type = name_for_compact_file(submission, layout);
      if (!signature) outline.owners = {outline.public_type};
    }
    constexpr std::size_t longest_name = 240;
    const bool named = !outline.public_type.empty() && outline.public_type.size() < longest_name;
    std::string name = (named ? outline.public_type : "Unnamed") + ".java";
    if (layout.files.contains(name)) name = std::to_string(layout.files.size()) + "/" + name;
    layout.add_source(name, file);
    for (const std::string& candidate : outline.owners) {
      const int rank = 1 + (candidate == usual ? 4 : 0) +
                       (candidate == outline.public_type ? 2 : 0) +
                       (is_one_of(candidate, outline.classic_owners) ? 1 : 0);
      if (rank <= best_rank) continue;
      best_rank = rank;
      owner = candidate;
      package = outline.package;
      is_compact = outline.is_compact;
      layout.main = name;
    }
  }
  if (owner.empty()) {
    layout.defect = signature
                        ? missing_function(*signature, *submission.language)
                        : tr("No class has the method public static void main(String[] args).");
    return layout;
  }
  if (!package.empty()) {
    layout.departures.push_back(
        tr("The source has `package {};`. Most judges refuse that line.", package));
  }
  if (owner != usual && !is_compact) {
    layout.departures.push_back(
        tr("The class is named {}. Most judges require the name {}.", owner, usual));
  }
  layout.entry = package.empty() ? owner : package + "." + owner;
  if (signature) add_driver(layout, *signature, package, owner);
  return layout;
}

std::string name_after_class(const SourceFile& file) {
  const JavaOutline outline = outline_java(file.text, "main");
  const bool is_public = !outline.public_type.empty() || outline.owners.empty();
  return (is_public ? outline.public_type : outline.owners.front()) + ".java";
}

std::string declaration(const Signature& signature) {
  return "public " + type_name(signature.returns) + " " +
         signature.with_list([](const Parameter& parameter) {
           return type_name(parameter.type) + " " + parameter.name;
         });
}

std::string function_starter(const Signature& signature) {
  return fmt::format("class Solution {{\n    {} {{\n        return {};\n    }}\n}}\n",
                     declaration(signature),
                     blank_value(signature.returns, "new " + type_name(signature.returns) + " {}"));
}

}  // namespace grader::java
