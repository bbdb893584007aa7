#pragma once

#include <map>
#include <optional>

#include "language/signature.hpp"
#include "language/submission.hpp"
#include "sandbox/bundle.hpp"

namespace grader {

/// A submission as its toolchain needs it. Files may be renamed and a driver added, but no line
/// moves, so line numbers in messages are the author's own.
struct Layout {
  Files files;
  Files data;         ///< those of them that a run also finds in its working folder
  Strings sources;    ///< the files handed to the compiler
  Strings flags;      ///< added to the compile command
  std::string main;   ///< the author's file to start from
  std::string entry;  ///< what the run command starts: a path, or a Java class
  std::map<std::string, std::string> original_names;
  std::vector<Message> departures;  ///< tolerated here, but a compile error on stricter judges
  std::optional<Message> defect;    ///< a compile error even if the compiler sees none

  /// `text` with files called by the names that their author gave them.
  std::string with_original_names(std::string text) const;
};

/// With a signature, a driver calls that function. Throws InputError if the language has no driver.
Layout lay_out(const Submission& submission, const std::optional<Signature>& signature);

}  // namespace grader
