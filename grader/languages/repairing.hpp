#pragma once

// What a language supplies so that its programs can be traced and changed.
//
// A harness runs many variants of a program on many inputs in one sandboxed run. It reads
//
//   DESCRIPTOR INPUTS JOBS      the descriptor that answers go to, and two counts
//   LENGTH                      for each input, followed by that many bytes
//   VARIANT INPUT LIMIT TRACE   for each job
//
// and gives the program `grader_variant`, `grader_step()`, `grader_hit(statement)` and
// `grader_value(place, value)`. Both `grader_step` and `grader_hit` return false. In the answers it
// writes marks, each of which is the bytes 1E 1F, a letter, a text and a line end:
//
//   B          a job begins
//   H number   a statement is reached: with TRACE 1 for the first time, and with TRACE 2 any time
//   V number value
//   S steps    how many the job has taken
//   E status   it ended: 0 well, 1 by a crash or an exit code, 2 because it passed LIMIT steps
//
// A harness may end after any job, or in one. It is then started again for the rest.

#include <map>

#include "languages/layout.hpp"
#include "languages/syntax_tree.hpp"

struct TSLanguage;

namespace grader {

using NodeKinds = std::map<std::string, NodeKind, std::less<>>;

/// From lists of a grammar's names.
NodeKinds node_kinds(std::initializer_list<std::pair<NodeKind, const char*>> lists);

enum class ValueKind { unknown, integer, real, character, boolean, text, sequence };

/// An edit that is particular to a language.
struct Rewrite {
  NodeKind kind;          ///< `other` stands for any expression
  std::string_view sign;  ///< its operator, the function that it calls, its last part or its role
  std::string_view to;    ///< `$0` is the node, and `$1` on are its operands or arguments
  std::optional<ValueKind> operand{};  ///< what the first of those must be
};

/// How a language spells what edits write.
struct Spelling {
  std::string and_word = "&&";
  std::string or_word = "||";
  std::string not_word = "!";
  std::string true_word = "true";
  std::string false_word = "false";
  std::string equals = "==";
  std::string differs = "!=";
  Strings arithmetic{"+", "-", "*", "/", "%"};
  std::string length{};       ///< of `$0`, where types are not declared
  std::string is_empty{};     ///< likewise
  std::string print_text{};   ///< a statement that prints the string `$0`
  std::string print_value{};  ///< one that prints the integer `$0` on a line
};

struct Repairing {
  const TSLanguage* (*grammar)() = nullptr;
  NodeKinds kinds{};          ///< where the grammar's names differ from the usual ones
  Strings fixed_functions{};  ///< a function with such a word before its body is left alone
  bool is_typed = true;
  bool is_indented = false;      ///< then each variant is a whole source, and they need no compiler
  bool compiles_quickly = true;  ///< so that many small builds cost little more than a large one
  bool starts_slowly = false;    ///< so that even a search for inputs gains by the harness
  bool narrows_freely = true;    ///< a wider number may be assigned to a narrower variable
  bool has_c_strings = false;    ///< and scanf

  /// Makes the program start in the harness. `variants` are those whole sources.
  void (*add_harness)(Layout&, const Strings& variants) = nullptr;
  std::string prelude{};  ///< declares what the harness gives, after the first includes

  /// Like the language's `compile`, for a compiler that is much quicker and accepts most sources.
  /// It builds the variants where it is installed.
  Strings quick_compile{};

  Spelling spelling{};
  Strings printers{};  ///< the functions and streams that print
  std::vector<Rewrite> rewrites{};
  std::vector<Strings> similar_names{};             ///< functions that stand in for each other
  std::multimap<std::string, std::string> wider{};  ///< types
};

/// For an interpreter: starts from that script, which finds the former entry in grader_batch.json.
/// That is `[entry, variants, file]`, where the last is the layout's `main`, which they stand for.
void add_script_harness(Layout& layout, const std::string& name, std::string_view script,
                        const Strings& variants);

}  // namespace grader
