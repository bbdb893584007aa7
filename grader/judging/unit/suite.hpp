#pragma once

// Building files of unit tests with a program, and with the harness of their framework.
//
// A harness runs all the tests in one process. Before any code of the program runs, it reads and
// closes its standard input, which has a line for each test that is expected:
//
//   SECRET ID     it is to say this word if that test passes
//   - ID          that test, or group of tests, is not to run
//
// It then writes these lines to descriptor 3. Fields are parted by tabs, and a tab, a line end or a
// backslash in one is written as in C.
//
//   G ID                                 a group begins, whose tests' ids start with its own
//   E ID                                 it ends well
//   B ID NAME SCOPE FILE                 a test begins; SCOPE is its class, if any
//   P ID MICROSECONDS SECRET             it passes
//   S ID                                 it is skipped
//   F ID MICROSECONDS KIND MESSAGE TRACE it fails, or a group does; KIND is check, error or memory
//   T TRACE                              the process is dying
//   D                                    the framework is done
//
// A TRACE has the innermost frame first, and `|` between frames. Each is FILE:LINE or an address.

#include "languages/workshop.hpp"
#include "problems/model/unit_tests.hpp"

namespace grader::unit {

struct SuiteSources {
  FrameworkSettings settings;
  Submission program;
  std::vector<SourceFile> tests{};        ///< without any, the program is only compiled
  std::vector<SourceFile> other_tests{};  ///< that those may use, but that do not run
};

struct Suite {
  Build build;
  Strings arguments{};  ///< of its harness
};

/// What differs between the frameworks.
struct Adapter {
  /// The libraries that it needs. Throws JudgeError, with what to install, if it is missing.
  Strings (*libraries)(const SuiteSources&);
  Suite (*build)(const SuiteSources&, Workshop&, const std::stop_token&);
  Strings harness;        ///< its text
  Duration start_time{};  ///< that the framework needs for itself
  Bytes own_memory{};
};

const Adapter& pytest_adapter();
const Adapter& junit_adapter();
const Adapter& catch2_adapter();
const Adapter& googletest_adapter();
const Adapter& adapter_of(Framework framework);

/// Throws JudgeError for a fault that is not the sources' own.
Suite build_suite(SuiteSources sources, Workshop& workshop, const std::stop_token& stop);

/// Equal only for sources that have the same tests. It compiles nothing.
std::string key_of(SuiteSources sources, Workshop& workshop, const std::stop_token& stop);

/// For an adapter: every file under its own name, with none yet handed to the compiler.
Layout layout_of(const SuiteSources& sources);

/// Whether any file of the tests, or that the problem provides, holds that text.
bool mentions(const SuiteSources& sources, std::string_view text);

JudgeError not_installed(const std::string& name, const std::string& package);

/// Where a file of the harness lies among the program's.
inline std::string harness_path(const std::string& name) {
  return "grader_unit/" + name;
}

}  // namespace grader::unit
