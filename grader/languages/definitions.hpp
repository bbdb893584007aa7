#pragma once

// The functions that a source defines, with their types, read from its tokens alone. Whatever is
// not understood is left for the compiler to judge.

#include <set>
#include <span>

#include "languages/call.hpp"
#include "languages/lexer.hpp"

namespace grader {

struct DefinedParameter {
  std::string name;
  DeclaredType type{};
};

struct DefinedFunction {
  std::string name;     ///< a constructor has that of its class
  std::string owner{};  ///< its class, if any
  std::vector<DefinedParameter> parameters{};
  DeclaredType returns{};
  std::size_t defaults = 0;  ///< how many of the last parameters may be left out
  bool takes_any = false;    ///< number of arguments, for all that is known
  bool is_public = true;
  std::set<std::string> uses{};  ///< the names that it calls or passes on
  std::string file{};
};

struct Definitions {
  std::vector<DefinedFunction> functions;  ///< of two with one name, the first counts
  Strings types;                           ///< as in `Outer.Inner`
  std::set<std::string> uses;              ///< outside any function

  /// The whole name of that type, or nothing if the source does not define it.
  std::string type_named(const std::string& name) const;
};

/// For a language whose types come first, as in `int f(int n)`.
Definitions typed_definitions(std::string_view source, const Syntax& syntax);

// The parts from which each language reads its own.

using TokenSpan = std::span<const Token>;

/// From `first` to before `end`, as far as there are any.
TokenSpan tokens_between(TokenSpan tokens, std::size_t first, std::size_t end);

/// For each opening bracket the position of its partner, or of the end. For the rest, their own.
std::vector<std::size_t> closing_brackets(TokenSpan tokens);

/// The parts between the commas that are in no brackets of any kind.
std::vector<TokenSpan> list_items(TokenSpan tokens);

/// Reads `const vector<int>&`, `List<Integer>[]`, `Optional[TreeNode]`, `IntArray` and the like.
DeclaredType declared_type(TokenSpan tokens);
DeclaredType declared_type(std::string_view text);

/// Reads a list such as `a: int, b = 1`.
void add_named_parameters(TokenSpan list, DefinedFunction& function);

void add_used_names(TokenSpan tokens, std::set<std::string>& names);

}  // namespace grader
