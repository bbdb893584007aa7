#pragma once

#include "problems/input/description/description.hpp"
#include "support/base/record_names.hpp"
#include "support/config/document.hpp"

namespace grader::input {

/// A function's parameter, as far as a description must agree with it.
struct Argument {
  enum class Scalar { int32, int64, real, boolean, string };

  std::string name;
  Scalar scalar = Scalar::int32;
  int depth = 0;
};

inline NameTable<Argument::Scalar> name_table(Argument::Scalar) {
  using enum Argument::Scalar;
  return {{int32, "int"}, {int64, "long"}, {real, "double"}, {boolean, "bool"}, {string, "string"}};
}

/// Reads the `input` of a problem: of a function if there are `arguments`. `narrower` is null, or
/// maps names to ranges that apply as well. Throws InputError, naming file and line, also if no
/// input can satisfy it.
Description parse_description(const Node& list, const std::vector<Argument>* arguments = nullptr,
                              const Node* narrower = nullptr);

}  // namespace grader::input
