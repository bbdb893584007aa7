#pragma once

#include "judging/explain/claim_tester.hpp"
#include "languages/diagnostics.hpp"

namespace grader {

/// Names a beginner's mistake by the language's rules, in the file that the result is about. A
/// rule's change must mend the inputs that are known to fail, and break no other that may be used.
std::optional<Message> mistake_note(ClaimTester& tester, const Submission& submission,
                                    const Program& program, const std::optional<Crash>& crash);

/// The crash if it is in `file`, and then what the compiler said of that file, as rules read them.
std::vector<Diagnostic> said_about(const SourceFile& file, const Submission& submission,
                                   const std::string& compile_output,
                                   const std::optional<Crash>& crash);

/// Null if the problem's own files took its place.
const SourceFile* judged_file(const Submission& submission, const Result& result);

}  // namespace grader
