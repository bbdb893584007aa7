#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/family.hpp"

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
};

/// `int`, `long`, `double`, `bool` or `string`, then up to four `[]`. Throws InputError.
Type parse_type(std::string_view text);

/// The type as parse_type reads it.
std::string to_string(Type type);

/// The type in C, C++ or Java. `qualifier` goes before library names: `std::` or `java.lang.`.
std::string spell(Type type, Family family, const std::string& qualifier = "");

/// The function's first line, as a solution in `family` must write it.
std::string declaration(const Signature& signature, Family family);

/// A solution that compiles, runs and returns a blank value.
std::string starter_code(const Signature& signature, Family family);

}  // namespace grader
