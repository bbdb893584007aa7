#include "languages/javascript/repairing.hpp"

#include "embedded/javascript_grader_batch_cjs.hpp"

extern "C" const TSLanguage* tree_sitter_javascript();

namespace grader::javascript {
namespace {

void add_harness(Layout& layout, const Strings& variants) {
  add_script_harness(layout, "grader_batch.cjs", embedded::javascript_grader_batch_cjs, variants);
}

}  // namespace

const Repairing& repairing() {
  using enum NodeKind;
  static const Repairing made{
      .grammar = tree_sitter_javascript,
      .kinds = node_kinds({{function,
                            "arrow_function function_expression method_definition "
                            "generator_function_declaration"},
                           {group, "switch_case switch_default"},
                           {declaration, "lexical_declaration variable_declaration"},
                           {for_each, "for_in_statement"},
                           {other_statement, "labeled_statement"},
                           {assignment, "augmented_assignment_expression"},
                           {member, "member_expression"},
                           {number, "number"},
                           {string, "template_string"}}),
      .is_typed = false,
      .starts_slowly = true,
      .add_harness = add_harness,
      .spelling = {.equals = "===",
                   .differs = "!==",
                   .length = "$0.length",
                   .is_empty = "$0.length === 0",
                   .print_text = "process.stdout.write($0)",
                   .print_value = "console.log($0)"},
      .printers = {"log", "write"},
      .rewrites = {{binary, "/", "Math.floor($0)"},
                   {binary, "+", "Number($1) + Number($2)"},
                   {assignment, "+=", "$1 += Number($2)"},
                   {call, "sort", "$0.sort((a, b) => a - b)"},
                   {call, "split", "$0.map(Number)"},
                   {call, "toString", "$0.trim()"},
                   {call, "readFileSync", "$0.trim()"},
                   {call, "log", R"(console.log($1.join(" ")))"},
                   {call, "log", R"(console.log($1.join("\n")))"},
                   {call, "log", "console.log(String($1))"}},
      .similar_names = {{"min", "max"},
                        {"floor", "ceil", "round", "trunc"},
                        {"pop", "shift"},
                        {"push", "unshift"},
                        {"toUpperCase", "toLowerCase"},
                        {"indexOf", "lastIndexOf"}}};
  return made;
}

}  // namespace grader::javascript
