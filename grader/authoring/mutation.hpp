#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/syntax.hpp"
#include "support/base/record_names.hpp"

namespace grader {

/// One small change to a source, within one line.
struct Mutation {
  enum class Kind { comparison, logic, bound, constant, type, statement };

  Kind kind;
  std::size_t offset;
  std::size_t length;
  std::string replacement;
  int line;

  std::string applied_to(std::string_view source) const;
};

inline NameTable<Mutation::Kind> name_table(Mutation::Kind) {
  using enum Mutation::Kind;
  return {{comparison, "comparison"}, {logic, "logic"}, {bound, "bound"},
          {constant, "constant"},     {type, "type"},   {statement, "statement"}};
}

/// The mistakes that could be made in `source`, in its order. They are found among its tokens, so
/// some do not compile.
std::vector<Mutation> mutations_of(std::string_view source, const Syntax& syntax);

}  // namespace grader
