#pragma once

// What Catch2 and GoogleTest share. Each source is compiled by itself, so the program's compiler
// never sees a test, and the cache serves the tests to every program that has the same headers.

#include "judging/unit/suite.hpp"

namespace grader::unit {

struct NativeHarness {
  std::string source;  ///< empty if a test includes the harness itself
  Files headers;       ///< beside it and the tests
  Files framework;     ///< those of the problem's files that it needs
};

Suite build_native(const SuiteSources& sources, const NativeHarness& harness, Workshop& workshop,
                   const std::stop_token& stop);

/// A framework's header of that name and text, with the one that it shares.
Files harness_files(const std::string& name, std::string_view text);

/// The names between the quotes or brackets of its `#include` lines.
Strings includes_of(std::string_view text);

/// Its path, or "" if it is not installed.
std::string installed_header(const std::string& name);

}  // namespace grader::unit
