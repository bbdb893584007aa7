#include "languages/java/repairing.hpp"

#include "embedded/java_batch_java.hpp"

extern "C" const TSLanguage* tree_sitter_java();

namespace grader::java {
namespace {

/// All jobs share one JVM, so none may end it or close what it answers on.
void add_harness(Layout& layout, const Strings& /*variants*/) {
  for (const std::string& source : layout.sources) {
    std::string& text = layout.files.at(source);
    text = replace_all(text, "System.exit(", "grader_batch.Batch.exit(");
    text = replace_all(text, R"(FileOutputStream out = new FileOutputStream("/proc/self/fd/3"))",
                       "java.io.OutputStream out = grader_batch.Batch.answer()");
  }
  layout.sources.emplace_back("grader_batch/Batch.java");
  layout.files[layout.sources.back()] =
      replace_all(embedded::java_batch_java, "ENTRY_CLASS", layout.entry);
  layout.entry = "grader_batch.Batch";
  layout.flags.insert(layout.flags.end(), {"-nowarn", "-XDrawDiagnostics", "-Xmaxerrs", "400",
                                           "-XDstringConcat=inline"});
}

}  // namespace

const Repairing& repairing() {
  using enum NodeKind;
  static const Repairing made{
      .grammar = tree_sitter_java,
      .kinds = node_kinds({{function, "method_declaration constructor_declaration"},
                           {group, "constructor_body switch_block_statement_group"},
                           {declaration, "local_variable_declaration field_declaration"},
                           {for_each, "enhanced_for_statement"},
                           {other_statement, "switch_expression try_with_resources_statement"},
                           {call, "method_invocation"},
                           {index, "array_access"},
                           {member, "field_access"},
                           {number, "decimal_integer_literal decimal_floating_point_literal"},
                           {character, "character_literal"},
                           {opaque, "import_declaration annotation switch_label"}}),
      .compiles_quickly = false,
      .starts_slowly = true,
      .narrows_freely = false,
      .add_harness = add_harness,
      .prelude = "import static grader_batch.Batch.*;\n",
      .spelling = {.print_text = "System.out.print($0)", .print_value = "System.out.println($0)"},
      .printers = {"print", "println", "printf", "write", "append", "format"},
      .rewrites = {{binary, "/", "(double) $0", ValueKind::integer},
                   {binary, "*", "(long) $0", ValueKind::integer},
                   {binary, "==", "$1.equals($2)", ValueKind::text},
                   {binary, "!=", "!$1.equals($2)", ValueKind::text},
                   {binary, "==", "java.util.Objects.equals($1, $2)", ValueKind::unknown},
                   {binary, "!=", "!java.util.Objects.equals($1, $2)", ValueKind::unknown}},
      .similar_names = {{"print", "println"},
                        {"min", "max"},
                        {"floor", "ceil"},
                        {"next", "nextLine"},
                        {"toUpperCase", "toLowerCase"},
                        {"indexOf", "lastIndexOf"}},
      .wider = {{"int", "long"}, {"int", "double"}, {"float", "double"}}};
  return made;
}

}  // namespace grader::java
