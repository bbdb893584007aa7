#pragma once

// What a compiler said of a submission, and what to make of it.

#include <functional>

#include "languages/lexer.hpp"
#include "languages/submission.hpp"

namespace grader {

/// What a compiler says of one line of a submission.
struct Diagnostic {
  std::size_t file = 0;  ///< an index into the submission's files
  int line = 0;
  std::string text;  ///< from `error: `, `warning: ` or `note: ` on, without quotes

  bool is_error() const { return text.starts_with("error: ") || text.starts_with("fatal error: "); }
};

/// Without those about provided files.
std::vector<Diagnostic> diagnostics_in(const std::string& output, const Submission& submission);

/// Compilers quote in three ways, by version and by locale.
std::string without_quotes(std::string output);

/// The functions, methods and classes that a compiler, a linker or Python's import says are not
/// defined, without their scopes and parameters.
Strings missing_names(const std::string& output);

struct CompileError {
  const Submission& submission;
  std::string output;  ///< without quotes

  /// The word that follows each `start` in the output.
  Strings names_after(std::string_view start) const;

  /// The advice, after the place of the first diagnostic that holds `sign`, if one does.
  Message placed(std::string_view sign, const Message& advice) const;

  int count_tokens(const std::function<bool(const Token&)>& fits) const;
};

/// A usual mistake.
struct Cause {
  Strings signs;  ///< any of these in the compiler's words
  Message advice;
  bool (*confirm)(const CompileError&) = nullptr;  ///< null where the advice only restates a sign
};

/// Text to insert into a file. The advice is given only if that turns out to help.
struct Mend {
  std::size_t offset = 0;
  std::string text;
  int line = 0;  ///< which must then have no error, if it mends one. No line changes its number
  Message advice;
};

}  // namespace grader
