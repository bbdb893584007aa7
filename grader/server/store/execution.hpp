#pragma once

// A program that a client of an execution API wants run, and what came of it.

#include "sandbox/bundle.hpp"
#include "sandbox/outcome.hpp"
#include "support/base/record.hpp"
#include "support/base/text.hpp"

namespace grader::server {

struct ExecutionLimits {
  Duration cpu{};
  Duration overtime{};  ///< it is stopped only this long after `cpu`
  Duration wall{};
  Bytes memory{};
  Bytes stack{};          ///< 0 for as much as `memory`
  Bytes address_space{};  ///< 0 for no limit
  Bytes output{};
  Bytes file_size{};  ///< 0 for as much as `disk`
  Bytes disk{};
  int tasks = 0;
};

void map_fields(Of<ExecutionLimits> auto& v, auto map) {
  map(v, Field{"cpu", v.cpu}, Field{"overtime", v.overtime}, Field{"wall", v.wall},
      Field{"memory", v.memory}, Field{"stack", v.stack}, Field{"address_space", v.address_space},
      Field{"output", v.output}, Field{"file_size", v.file_size}, Field{"disk", v.disk},
      Field{"tasks", v.tasks});
}

struct Execution {
  std::string language{};  ///< its id, or empty if `main` is a script for Bash
  Files files{};           ///< in its working folder; a name that ends with `/` is a folder's
  std::string main{};
  std::string build_script{};  ///< for Bash, before a script
  std::string main_class{};
  Strings compiler_flags{};
  Strings linker_flags{};
  Strings runtime_flags{};
  Strings arguments{};
  std::string input{};
  ExecutionLimits limits{};
  bool is_compiled = true;  ///< false to leave even a syntax error to the run
  bool stops_at_warnings = false;
  bool joins_errors = false;  ///< to its standard output
};

void map_fields(Of<Execution> auto& v, auto map) {
  map(v, Field{"language", v.language}, Field{"files", v.files}, Field{"main", v.main},
      Field{"build_script", v.build_script}, Field{"main_class", v.main_class},
      Field{"compiler_flags", v.compiler_flags}, Field{"linker_flags", v.linker_flags},
      Field{"runtime_flags", v.runtime_flags}, Field{"arguments", v.arguments},
      Field{"input", v.input}, Field{"limits", v.limits}, Field{"is_compiled", v.is_compiled},
      Field{"stops_at_warnings", v.stops_at_warnings}, Field{"joins_errors", v.joins_errors});
}

struct ExecutionResult {
  bool is_judge_error = false;
  std::string compiler_output{};
  std::optional<Outcome> outcome{};  ///< empty if it did not run
  std::string message{};             ///< how it ended, unless it ended well
  std::string output{};
  std::string errors{};
  int exit_code = 0;
  int signal = 0;
  Duration cpu{};
  Duration wall{};
  Bytes memory{};
};

void map_fields(Of<ExecutionResult> auto& v, auto map) {
  map(v, Field{"is_judge_error", v.is_judge_error}, Field{"compiler_output", v.compiler_output},
      Field{"outcome", v.outcome}, Field{"message", v.message}, Field{"output", v.output},
      Field{"errors", v.errors}, Field{"exit_code", v.exit_code}, Field{"signal", v.signal},
      Field{"cpu", v.cpu}, Field{"wall", v.wall}, Field{"memory", v.memory});
}

}  // namespace grader::server
