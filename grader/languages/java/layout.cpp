#include "languages/java/layout.hpp"

#include <algorithm>
#include <ranges>

#include "embedded/java_driver_java.hpp"
#include "embedded/java_listnode_java.hpp"
#include "embedded/java_treenode_java.hpp"
#include "languages/driver.hpp"
#include "languages/java/java.hpp"
#include "languages/java/outline.hpp"

namespace grader::java {
namespace {

constexpr ScalarWords scalar_names{"int",  "long",     "double",   "boolean", "String",
                                   "char", "ListNode", "TreeNode", "void"};

std::string type_name(Type type) {
  return spell(type, scalar_names, "", "[]");
}

class JavaCalls : public CallWriter {
 public:
  JavaCalls(const std::string& receiver, const Definitions& definitions)
      : CallWriter({receiver}), definitions_(definitions) {}

 private:
  std::string item_class(const DeclaredType& type) const {
    const std::string name = type.is_known() ? type.scalar : type_name({type.type.scalar});
    if (!type.type.is_node()) return name[0] < 'a' ? "java.lang." + name : name;
    const std::string own = definitions_.type_named(name);
    return own.empty() ? name : own;
  }

  std::string read(const DeclaredType& type, const std::string& id) override {
    const Strings containers = type.is_known() ? type.containers : Strings(type.type.depth, "[]");
    std::string spelt = item_class(type);
    std::string levels;
    for (const std::string& each : std::views::reverse(containers)) {
      spelt = each == "[]" ? spelt + "[]" : fmt::format("java.util.{}<{}>", each, spelt);
      levels.insert(0, each == "[]" ? "[" : each == "LinkedList" ? "K" : "L");
    }
    return fmt::format("{0} {1} = ({0}) grader_io.read({2}.class, \"{3}\", 0);\n", spelt, id,
                       item_class(type), levels);
  }

  const Definitions& definitions_;
};

/// They go on a line that is there already, so that no line moves.
void add_implicit_imports(std::string& source) {
  // The driver brings its own Pair.
  for (const char* line : {"import javafx.util.Pair;", "import javafx.util.*;"})
    source = replace_all(source, line, "");
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  std::size_t offset = 0;
  if (!tokens.empty() && tokens[0].text == "package") {
    const auto end = std::ranges::find(tokens, ";", &Token::text);
    if (end != tokens.end()) offset = end->text.data() - source.data() + 1;
  }
  const auto is_missing = [&](const char* package) {
    return !contains(source, fmt::format("import {}.*;", package));
  };
  std::string imports;
  for (const char* package : {"java.util", "java.util.function", "java.util.stream", "java.math"}) {
    if (is_missing(package)) imports += fmt::format("import {}.*; ", package);
  }
  source.insert(offset, imports);
}

/// LeetCode has JavaFX's Pair.
constexpr const char* pair_class = R"(@SuppressWarnings("serial")
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
  Pair(K key, V value) { super(key, value); }
  @Override public int hashCode() { return java.util.Objects.hashCode(getKey()) * 92821
      + java.util.Objects.hashCode(getValue()); }
}
)";

/// Whether the sources name it, but none defines it outside a class.
bool lacks_pair(const Layout& layout) {
  int strongest = 0;
  for (const auto& [name, text] : layout.files)
    strongest = std::max(strongest, mention_of("Pair", {name, text}, family().syntax));
  return strongest == 1;
}

void add_driver(Layout& layout, const FunctionBinding& binding, const std::string& package,
                const std::string& owner) {
  const std::string heading = package.empty() ? "" : "package " + package + ";\n";
  const auto add = [&](const std::string& name, const std::string& text) {
    layout.files[name] = text;
    layout.sources.push_back(name);
  };
  if (binding.has_implicit_imports) add_implicit_imports(layout.files.at(layout.main));
  if (binding.has_implicit_imports && lacks_pair(layout))
    add("grader_driver_Pair.java", heading + pair_class);
  for (const std::string& node : binding.missing_nodes) {
    add("grader_driver_" + node + ".java",
        heading + std::string(node == "ListNode" ? embedded::java_listnode_java
                                                 : embedded::java_treenode_java));
  }
  if (!binding.apply_to(layout)) return;
  const std::string receiver =
      "new " + replace_all(owner, "$", ".") + (binding.signature.is_class() ? "" : "().");
  add("grader_driver/Driver.java", std::string(embedded::java_driver_java));
  add("grader_driver_call.java",
      fmt::format(
          "{}final class GraderDriverCall {{\n"
          "@java.lang.SuppressWarnings(\"unchecked\")\n"
          "public static void main(java.lang.String[] unused) throws java.lang.Throwable {{\n"
          "grader_driver.Driver grader_io = new grader_driver.Driver();\n"
          "{}grader_io.finish();\n}}\n}}\n",
          heading, JavaCalls(receiver, binding.definitions).statements(binding.calls)));
  layout.entry = (package.empty() ? "" : package + ".") + "GraderDriverCall";
}

std::string parameters_of(const Signature& signature) {
  return signature.with_list(
      [](const Parameter& parameter) { return type_name(parameter.type) + " " + parameter.name; });
}

std::string method(const Signature& signature) {
  return fmt::format("{} {{\n    {};\n}}\n", declaration(signature),
                     blank_return(signature, "new " + type_name(signature.returns) + " {}"));
}

/// The class in which a judge looks for the method.
std::string usual_class(const Submission& submission, const std::optional<Signature>& signature) {
  if (signature) return signature->is_class() ? signature->name : "Solution";
  return submission.required_class.empty() ? "Main" : submission.required_class;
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
  const std::string usual = usual_class(submission, signature);
  std::optional<FunctionBinding> binding;
  if (signature) binding = bind_function(submission, *signature);
  Layout layout;
  std::string package;
  std::string owner;
  bool is_compact = false;
  int best_rank = 0;
  for (const SourceFile& file : submission.files) {
    JavaOutline outline = outline_java(file.text, binding ? binding->landmark() : "main");
    if (outline.is_compact) {
      outline.public_type = name_for_compact_file(submission, layout);
      if (!signature) outline.owners = {outline.public_type};
    }
    constexpr std::size_t longest_name = 240;
    const bool named = !outline.public_type.empty() && outline.public_type.size() < longest_name;
    // A stack trace gives no folder, so only its name tells one file from another.
    const std::string number = layout.files.empty() ? "" : std::to_string(layout.files.size());
    std::string name = (named ? outline.public_type : "Unnamed" + number) + ".java";
    if (layout.files.contains(name)) name = std::to_string(layout.files.size()) + "/" + name;
    layout.add_source(name, file);
    const bool is_driver = file.provided && &file == &submission.files.front() && !signature;
    for (const std::string& candidate : outline.owners) {
      const int rank = 1 + (is_driver ? 8 : 0) + (candidate == usual ? 4 : 0) +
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
  if (owner != usual && !is_compact && !signature && !submission.required_class.empty()) {
    layout.departures.push_back(
        tr("The class is named {}. This problem's site requires the name {}.", owner, usual));
  } else if (owner != usual && !is_compact) {
    layout.departures.push_back(
        tr("The class is named {}. Most judges require the name {}.", owner, usual));
  }
  layout.entry = package.empty() ? owner : package + "." + owner;
  // The problem's own files show what its judge takes.
  if (std::ranges::any_of(submission.files, &SourceFile::provided)) layout.departures.clear();
  if (binding) add_driver(layout, *binding, package, owner);
  return layout;
}

std::string name_after_class(const SourceFile& file) {
  const JavaOutline outline = outline_java(file.text, "main");
  const bool is_public = !outline.public_type.empty() || outline.owners.empty();
  return (is_public ? outline.public_type : outline.owners.front()) + ".java";
}

Definitions definitions(std::string_view source, const Syntax& syntax) {
  Definitions found = typed_definitions(source, syntax);
  const std::string public_type = outline_java(source, "main").public_type;
  std::ranges::stable_sort(found.functions, {}, [&](const DefinedFunction& function) {
    return function.owner != public_type;
  });
  return found;
}

std::string declaration(const Signature& signature) {
  if (signature.is_class()) return class_declaration(signature, declaration);
  return "public " + type_name(signature.return_type()) + " " + parameters_of(signature);
}

std::string function_starter(const Signature& signature) {
  if (!signature.is_class()) return "class Solution {\n" + indented(method(signature)) + "}\n";
  return fmt::format("class {} {{\n    public {} {{\n    }}\n{}}}\n", signature.name,
                     parameters_of(signature), starter_methods(signature, method));
}

}  // namespace grader::java
