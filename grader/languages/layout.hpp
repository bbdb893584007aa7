#pragma once

#include <map>
#include <optional>

#include "languages/call.hpp"
#include "languages/submission.hpp"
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
  std::string entry;  ///< what the run command starts: a path, or a class
  std::map<std::string, std::string> original_names;
  std::map<std::string, std::string> handed_in;  ///< the own names of the sources not provided
  std::vector<Message> departures;  ///< tolerated here, but a compile error on stricter judges
  std::optional<Message> defect;    ///< a compile error even if the compiler sees none
  std::vector<BoundCall> calls;     ///< that its driver makes
  Strings libraries;
  std::optional<MakeRule> make;
  bool checks_leaks = false;
  bool compiles_among_files = false;  ///< the compiler finds them in its working folder too

  /// Adds one of the author's files under that name.
  void add_source(const std::string& name, const SourceFile& file);

  /// `text` with files called by the names that their author gave them.
  std::string with_original_names(std::string text) const;
};

/// With a signature, a driver calls that function. Throws InputError if the language has no driver.
Layout lay_out(const Submission& submission, const std::optional<Signature>& signature);

/// The usual way: a lone file is named `main`, and several keep their names.
Layout lay_out_files(const Submission& submission, const std::optional<Signature>& signature);

/// Whether the file seems to define `name`, or else at least mentions it: 2, 1 or 0.
int mention_of(const std::string& name, const SourceFile& file, const Syntax& syntax);

Message missing_function(const Signature& signature, const Language& language);

}  // namespace grader
