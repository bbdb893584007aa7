#include "languages/python/repairing.hpp"

#include "embedded/python_grader_batch_py.hpp"

extern "C" const TSLanguage* tree_sitter_python();

namespace grader::python {
namespace {

void add_harness(Layout& layout, const Strings& variants) {
  add_script_harness(layout, "grader_batch.py", embedded::python_grader_batch_py, variants);
}

}  // namespace

const Repairing& repairing() {
  using enum NodeKind;
  static const Repairing made{
      .grammar = tree_sitter_python,
      .kinds = node_kinds({{function, "lambda"},
                           {parameters, "lambda_parameters"},
                           {if_statement, "elif_clause"},
                           {for_each, "for_statement"},
                           {assignment, "assignment augmented_assignment"},
                           {binary, "binary_operator boolean_operator comparison_operator"},
                           {unary, "unary_operator not_operator"},
                           {call, "call"},
                           {index, "subscript"},
                           {member, "attribute"},
                           {number, "integer float"},
                           {opaque, "import_statement import_from_statement type decorator"}}),
      .is_typed = false,
      .is_indented = true,
      .add_harness = add_harness,
      .spelling = {.and_word = "and",
                   .or_word = "or",
                   .not_word = "not ",
                   .true_word = "True",
                   .false_word = "False",
                   .arithmetic = {"+", "-", "*", "//", "/", "%", "**"},
                   .length = "len($0)",
                   .is_empty = "not $0",
                   .print_text = R"(print($0, end=""))",
                   .print_value = "print($0)"},
      .printers = {"print", "write", "input"},
      .rewrites = {{binary, "()", "len($1) == 0"},
                   {binary, "[]", "len($1) == 0"},
                   {binary, "()", "len($1) > 0"},
                   {binary, "[]", "len($1) > 0"},
                   {binary, "None", "len($1) == 0"},
                   {binary, "is", "$1 == $2"},
                   {binary, "in", "$1 not in $2"},
                   {binary, "not in", "$1 in $2"},
                   {binary, "in", "$1 == $2"},
                   {binary, "==", "$1 in $2"},
                   {binary, "^", "$1 ** $2"},
                   {binary, "+", "$1 + ($2,)"},
                   {binary, "+", "$1 + [$2]"},
                   {assignment, "+=", "$1 += ($2,)"},
                   {assignment, "+=", "$1 += [$2]"},
                   {call, "len", "range($0)"},
                   {call, "range", "range(len($1))"},
                   {call, "range", "range(1, $1)"},
                   {call, "range", "range(1, $1 + 1)"},
                   {call, "input", "int($0)"},
                   {call, "input", "$0.strip()"},
                   {call, "readline", "$0.strip()"},
                   {call, "split", "list(map(int, $0))"},
                   {call, "sorted", "sorted($1, reverse=True)"},
                   {call, "print", "print(*$1)"},
                   {call, "print", R"(print($1, end=" "))"},
                   {call, "print", R"(print($1, end=""))"},
                   {call, "print", R"(print($1, $2, sep="\n"))"},
                   {call, "print", R"(print($1, $2, sep=""))"},
                   {other, "right", "list($0)", ValueKind::sequence},
                   {other, "right", "range(len($0))", ValueKind::sequence},
                   {other, "right", "enumerate($0)", ValueKind::sequence},
                   {other, "right", "sorted($0)", ValueKind::sequence}},
      .similar_names = {{"min", "max"},
                        {"append", "extend"},
                        {"upper", "lower"},
                        {"int", "float", "round"},
                        {"list", "tuple", "set", "sorted"},
                        {"any", "all"},
                        {"floor", "ceil"},
                        {"pop", "popleft", "remove"},
                        {"bisect_left", "bisect_right"}}};
  return made;
}

}  // namespace grader::python
