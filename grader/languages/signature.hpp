#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct Type {
  enum class Scalar { int32, int64, real, boolean, string };

  Scalar scalar = Scalar::int32;
  int depth = 0;  ///< of array nesting
};

struct Parameter {
  std::string name;
  Type type;
};

/// What a function problem asks for, in no language in particular.
struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  Type returns;

  /// The name, and then in brackets what `write` makes of each parameter.
  std::string with_list(const std::function<std::string(const Parameter&)>& write) const;
};

/// `int`, `long`, `double`, `bool` or `string`, then up to four `[]`. Throws InputError.
Type parse_type(std::string_view text);

/// The type as parse_type reads it.
std::string to_string(Type type);

/// A word for each Type::Scalar, in its order.
using ScalarWords = std::array<const char*, 5>;

/// The type in some language: its scalar's name, between `before` and `after` once for each level.
std::string spell(Type type, const ScalarWords& names, const std::string& before,
                  const std::string& after);

/// `0`, `0.0`, `false`, `""` or `empty_array`.
std::string blank_value(Type type, const std::string& empty_array);

}  // namespace grader
