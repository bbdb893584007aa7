#pragma once

#include "languages/signature.hpp"
#include "support/base/text.hpp"

namespace grader {

/// A parameter's or a result's type, as one source has it.
struct DeclaredType {
  Type type{};
  std::string written{};  ///< all of it; empty if the source names none
  /// The innermost type's words, such as `long long`. Empty if the type was not understood, or is
  /// not used: a driver then spells `type` in the language's usual way.
  std::string scalar{};
  Strings containers{};  ///< the outermost first: `[]`, `[,]`, `*`, or a name such as `List`
  Strings sizes{};       ///< in C, the types of the parameters that go with an array
  bool is_rectangular = false;
  bool lacks_length = false;  ///< it is an array that C returns with no sizes

  bool is_known() const { return !scalar.empty(); }
};

/// How a driver calls one function, constructor or method of a source.
struct BoundCall {
  enum class Role { function, constructor, method };

  Role role = Role::function;
  std::string name{};  ///< in the source
  std::vector<DeclaredType> parameters{};
  DeclaredType answer{};
  Signature::Gives gives = Signature::Gives::result;
  bool is_declared = false;  ///< or else its definition was not understood
  bool may_return = false;   ///< it should give nothing, but if it returns a value, that counts
};

}  // namespace grader
