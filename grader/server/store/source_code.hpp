#pragma once

#include "problems/model/problem.hpp"
#include "support/base/record.hpp"

namespace grader {

void map_fields(Of<SourceFile> auto& v, auto map) {
  map(v, Field{"name", v.name}, Field{"text", v.text}, Field{"support", v.support}, Unkept{v.saved},
      Unkept{v.provided}, Unkept{v.handed_in_as});
}

}  // namespace grader

namespace grader::server {

/// A submission's files and language, without any configuration. The database keeps its record.
struct SourceCode {
  std::vector<SourceFile> files;
  std::string language;
  bool language_guessed = false;
  std::map<std::string, std::string> data{};  ///< its other files, such as a Makefile
  std::string sample{};  ///< of a run: the test whose arguments and files it gets, if one is named
};

void map_fields(Of<SourceCode> auto& v, auto map) {
  map(v, Field{"files", v.files}, Field{"language", v.language},
      Field{"guessed", v.language_guessed}, Field{"data", v.data}, Field{"sample", v.sample});
}

}  // namespace grader::server
