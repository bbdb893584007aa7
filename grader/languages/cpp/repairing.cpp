#include "languages/cpp/repairing.hpp"

#include "embedded/cpp_grader_batch_h.hpp"

extern "C" const TSLanguage* tree_sitter_c();
extern "C" const TSLanguage* tree_sitter_cpp();

namespace grader::cpp {
namespace {

void add_harness(Layout& layout, const Strings& /*variants*/) {
  layout.files["grader_batch.h"] = embedded::cpp_grader_batch_h;
  layout.flags.insert(layout.flags.end(), {"-w", "-fno-diagnostics-show-caret"});
}

}  // namespace

const Repairing& c_repairing() {
  using enum NodeKind;
  static const Repairing made{
      .grammar = tree_sitter_c,
      .kinds = node_kinds({{group, "case_statement"},
                           {macro, "preproc_def"},
                           {declaration, "declaration field_declaration"},
                           {for_each, "for_range_loop"},
                           {unary, "pointer_expression"},
                           {member, "field_expression"},
                           {parentheses, "condition_clause"},
                           {number, "number_literal"},
                           {character, "char_literal"},
                           {opaque, "preproc_include template_argument_list sizeof_expression"}}),
      .fixed_functions = {"constexpr", "consteval"},
      .has_c_strings = true,
      .add_harness = add_harness,
      // With a flag in place of the pragma, a precompiled header would not fit.
      .prelude = "#pragma GCC optimize(\"O0\")\n#include \"grader_batch.h\"\n",
      .quick_compile = {"/usr/bin/tcc", "-w", "-DONLINE_JUDGE", "-DBOJ", "-fsigned-char",
                        "-I{folder}", "{sources}", "-o", "out/program", "-lm"},
      .spelling = {.true_word = "1",
                   .false_word = "0",
                   .print_text = "printf($0)",
                   .print_value = R"(printf("%d\n", $0))"},
      .printers = {"printf", "puts", "putchar", "fprintf", "fputs", "cout"},
      .rewrites = {{binary, "/", "(double)$0", ValueKind::integer},
                   {binary, "*", "(long long)$0", ValueKind::integer},
                   {binary, "<<", "(long long)$0", ValueKind::integer},
                   {call, "puts", R"(printf("%s", $1))"}},
      .similar_names = {{"toupper", "tolower"},
                        {"isupper", "islower", "isalpha", "isdigit"},
                        {"floor", "ceil", "round"},
                        {"abs", "fabs", "llabs"},
                        {"min", "max"},
                        {"lower_bound", "upper_bound"},
                        {"front", "back"},
                        {"min_element", "max_element"}},
      .wider = {{"int", "long long"},
                {"int", "double"},
                {"int", "float"},
                {"short", "int"},
                {"char", "int"},
                {"float", "double"},
                {"double", "float"}}};
  return made;
}

const Repairing& repairing() {
  static const Repairing made = [] {
    Repairing own = c_repairing();
    own.grammar = tree_sitter_cpp;
    own.compiles_quickly = false;
    own.quick_compile.clear();
    own.spelling = {.print_text = "std::cout << $0", .print_value = R"(std::cout << $0 << '\n')"};
    return own;
  }();
  return made;
}

}  // namespace grader::cpp
