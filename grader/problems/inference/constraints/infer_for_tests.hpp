#pragma once

#include <gmock/gmock.h>

#include "problems/inference/constraints/from_statement.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/validation/validate.hpp"

namespace grader::statement_tests {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Of `int[] a, int k`.
inline Signature taking(const std::string& parameters) {
  Signature signature{"solution", {}, {}};
  for (const std::string& parameter : split_at(parameters, ',')) {
    const Strings words = split_words(parameter);
    signature.parameters.push_back({words[1], parse_type(words[0])});
  }
  return signature;
}

struct Found {
  std::string lines;  ///< the YAML on one line, without `input:`
  Strings doubts{};
  bool is_stated = false;
};

/// Also checks that the description accepts the inputs, and can make more.
inline Found infer(const std::string& statement, const Strings& inputs,
                   const std::string& parameters = "") {
  const auto inferred = infer_from_statement(
      statement, inputs, parameters.empty() ? std::nullopt : std::optional(taking(parameters)));
  if (!inferred) return {"nothing"};
  for (const std::string& text : inputs)
    EXPECT_FALSE(input::validate(*inferred->description, text).violation) << inferred->yaml;
  EXPECT_NO_THROW(input::generate(*inferred->description, {"small", 7, 12})) << inferred->yaml;
  Found found{join(split_words(inferred->yaml.substr(inferred->yaml.find('\n'))), " "),
              {},
              inferred->has_stated_bounds};
  for (const Message& doubt : inferred->doubts) found.doubts.push_back(doubt.en);
  return found;
}

inline std::string stated(const std::string& statement, const Strings& inputs,
                          const std::string& parameters = "") {
  const Found found = infer(statement, inputs, parameters);
  EXPECT_TRUE(found.is_stated) << join(found.doubts, "\n");
  return found.lines;
}

}  // namespace grader::statement_tests
