#pragma once

// Where a program writes files, its output and its answer are one text, so that they are cached,
// searched and shown like any other. Each file follows what is printed, under `==> NAME <==`.

#include <string_view>

#include "sandbox/bundle.hpp"

namespace grader {

struct ProgramOutput {
  std::string printed;
  Files files;

  static ProgramOutput of(std::string_view text);
  /// No content can pass for a heading in it.
  std::string text() const;
};

}  // namespace grader
