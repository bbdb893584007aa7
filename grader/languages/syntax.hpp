#pragma once

#include <map>
#include <optional>

#include "languages/outline.hpp"
#include "support/base/encoding.hpp"
#include "support/base/text.hpp"

namespace grader {

/// How a language is written, as far as its tokens tell. Similarity, forbidden calls, sorting a
/// hand-in and mutation need no more. The defaults suit one with braces and `fn` or `func`.
struct Syntax {
  // Tokens.
  std::string_view line_comment = "//";
  bool has_block_comments = true;
  bool nests_comments = false;
  /// The length of the string that `text` starts with, if it is not simply in quotes; else 0.
  std::size_t (*special_string)(std::string_view text) = nullptr;
  /// Whether a string has code between braces. `prefix` is the token before it.
  bool (*holds_code)(std::string_view prefix, std::string_view string) = nullptr;
  /// The encoding that a source names in its own text.
  std::optional<Encoding> (*declared_encoding)(std::string_view bytes) = nullptr;

  // Structure.
  bool is_indented = false;        ///< blocks go by indentation, and statements by lines
  bool has_preprocessor = false;   ///< and so has headers
  bool has_generics = true;        ///< a `<` may open type arguments
  bool types_come_first = false;   ///< as in `int n`; such a language also overloads functions
  bool has_implicit_this = false;  ///< a method calls another by its name alone
  bool keeps_code_in_classes = false;
  bool calls_with_block = false;  ///< `name { … }` is a call
  /// C++'s ways: `sort(a, a + n)` finds `std::sort` unaided, and `[` may start a function.
  bool has_iterators = false;

  // Definitions.
  Strings type_words{"class", "struct", "interface", "enum", "record", "type"};
  Strings function_words{"fn", "func"};
  Strings body_starts{};  ///< what follows `name(…)` where that defines a function without a word
  /// Whether the word at `i` names a function that is defined there in some further way.
  bool (*names_function)(const TokenView& at, std::size_t i) = nullptr;

  // Imports.
  ImportReader read_import = read_usual_import;
  Strings implicit_namespaces{};  ///< the last steps of those that need no import
  Strings preamble_lines{};       ///< first words of lines that every solution has
  Strings preamble_statements{};  ///< likewise, of statements that end with `;`

  /// Words that nobody can rename, besides those of `if`, loops and jumps.
  Strings keywords{"do", "switch", "case", "default", "true", "false", "void", "char"};
  /// For a type or a limit, one that is too small.
  std::map<std::string_view, const char*> narrower{
      {"long", "int"}, {"int", "short"}, {"double", "float"}};
};

}  // namespace grader
