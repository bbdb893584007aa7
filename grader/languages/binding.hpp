#pragma once

// Fits a problem's signature to what a source defines. The source's own declaration decides
// wherever it can hold the values. Elsewhere the signature's types stand, and the compiler objects.

#include "languages/definitions.hpp"
#include "languages/layout.hpp"

namespace grader {

struct FunctionBinding {
  Signature signature;
  Definitions definitions{};
  std::vector<BoundCall> calls{};  ///< the function; or the constructor, and then each method
  std::string owner{};             ///< the class, if there is one
  std::string file{};              ///< that defines it; empty if no definition was understood
  std::optional<Message> defect{};
  std::optional<Message> departure{};
  /// Why the examples do not seem to be simply the arguments and the result of this function.
  std::optional<Message> doubt{};
  bool may_import = false;            ///< more than the source does
  bool has_implicit_imports = false;  ///< it may, and the source is of LeetCode's form
  Strings missing_nodes{};            ///< which of ListNode and TreeNode the driver must define

  /// The name by which to find its class: the function's, or the first method's.
  const std::string& landmark() const { return calls[signature.is_class() ? 1 : 0].name; }

  /// Whether any call takes or gives that kind of value.
  bool uses(Type::Scalar scalar) const;

  /// Passes on the calls and the remarks. False if there is a defect, and so no driver to add.
  bool apply_to(Layout& layout) const;
};

/// Whether it was read from examples that leave the function's name to the source, as LeetCode's
/// do.
bool has_leetcodes_form(const Signature& signature);

/// Throws InputError if the language takes no function problems.
FunctionBinding bind_function(const Submission& submission, const Signature& signature);

/// The function that a submission is for, if it is nothing but definitions. It takes arguments.
std::optional<DefinedFunction> lone_function(const Submission& submission);

/// Whether there is one, and it has a site's form: it is `solution`, or lies in `class Solution`.
bool only_defines_function(const Submission& submission);

}  // namespace grader
