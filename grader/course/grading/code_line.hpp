#pragma once

#include <string>

namespace grader {

/// A line of a student's file, as a marker names it.
struct CodeLine {
  std::string file;
  std::size_t line = 1;

  bool operator==(const CodeLine&) const = default;
};

/// `list.c:12`.
inline std::string to_string(const CodeLine& code) {
  return code.file + ":" + std::to_string(code.line);
}

}  // namespace grader
