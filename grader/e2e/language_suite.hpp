#pragma once

// What any language must do with its real toolchain. A language's own e2e_test.cpp gives the
// samples.

#include "e2e/harness.hpp"

namespace grader::e2e {

struct LanguageSamples {
  std::string id;
  std::string extension;
  std::string command;  ///< the tests skip unless it is on PATH
  std::string sum;      ///< prints the sum of the two numbers on a line
  std::map<std::string, std::string> sum_in_files;
  std::string crash;  ///< throws on its third line
  std::string crash_kind;
  std::string hog;      ///< keeps a gigabyte in use
  std::string deep;     ///< recurses 200,000 deep and prints 3
  std::string endless;  ///< recurses without end
  /// Of `int solution(int[][] a)`. Each returns `a`'s item 0 of row 1, and is written another way.
  Strings functions;
};

inline std::ostream& operator<<(std::ostream& stream, const LanguageSamples& samples) {
  return stream << samples.id;
}

class AnyLanguage : public testing::TestWithParam<LanguageSamples> {
 protected:
  void SetUp() override;

  /// Makes `./f` a function problem with one test.
  void define(const std::string& parameters, const std::string& returns, const std::string& input,
              const std::string& answer) const;
  Reply expect(const std::string& verdict, const std::string& problem, const std::string& source,
               const Strings& flags = {}) const;

  const LanguageSamples& samples = GetParam();
  const std::string name = "내 답" + samples.extension;
  Shell shell{true};
};

}  // namespace grader::e2e
