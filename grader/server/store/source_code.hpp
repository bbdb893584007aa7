#pragma once

#include "problem/problem.hpp"

namespace grader::server {

/// A submission's files and language, without any configuration.
struct SourceCode {
  std::vector<SourceFile> files;
  std::string language;
  bool language_guessed = false;
};

/// JSON, which the database keeps.
std::string pack_source(const SourceCode& source);
SourceCode unpack_source(const std::string& packed);

}  // namespace grader::server
