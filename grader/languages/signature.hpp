#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct Type {
  /// A linked list and a tree are written as arrays. `none` is only what a function may return.
  enum class Scalar { int32, int64, real, boolean, string, character, list_node, tree_node, none };

  Scalar scalar = Scalar::int32;
  int depth = 0;  ///< of array nesting

  bool is_node() const { return scalar == Scalar::list_node || scalar == Scalar::tree_node; }
  bool is_integer() const { return scalar == Scalar::int32 || scalar == Scalar::int64; }
  bool is_number() const { return is_integer() || scalar == Scalar::real; }
  bool is_text() const { return scalar == Scalar::string || scalar == Scalar::character; }

  /// How many brackets deep its values are written.
  int written_depth() const { return depth + (is_node() ? 1 : 0); }

  bool operator==(const Type&) const = default;
};

struct Parameter {
  std::string name;
  Type type;
};

/// What a function problem asks for, in no language in particular.
struct Signature {
  enum class Gives {
    result,
    nothing,  ///< a function's answer is then its first argument, and a method's is null
    length,   ///< the answer is that many items of its first argument
  };

  std::string name;
  std::vector<Parameter> parameters;
  Type returns;  ///< of the answer, which `gives` says where to find
  Gives gives = Gives::result;
  /// If there are any, `name` and `parameters` are those of a class, and a test is a list of calls.
  std::vector<Signature> methods{};
  bool is_named = true;      ///< or else `name` is only the usual one
  bool is_inferred = false;  ///< from examples, so its types are only the narrowest that hold them

  bool is_class() const { return !methods.empty(); }

  bool gives_reals() const;

  /// What a solution declares that it returns.
  Type return_type() const;

  /// The name, and then in brackets what `write` makes of each parameter.
  std::string with_list(const std::function<std::string(const Parameter&)>& write) const;
};

/// `int`, `long`, `double`, `bool`, `string`, `char`, `ListNode` or `TreeNode`, then up to four
/// `[]`. Throws InputError.
Type parse_type(std::string_view text);

/// The type as parse_type reads it.
std::string to_string(Type type);

/// A word for each Type::Scalar, in its order.
using ScalarWords = std::array<const char*, 9>;

/// The type in some language: its scalar's name, between `before` and `after` once for each level.
std::string spell(Type type, const ScalarWords& names, const std::string& before,
                  const std::string& after);

/// A statement, without its semicolon, that returns `0`, `false`, `empty_array` or the like.
std::string blank_return(const Signature& signature, const std::string& empty_array,
                         const char* null = "null");

}  // namespace grader
