#include "judging/explain/remedies.hpp"

#include "judging/explain/trace.hpp"
#include "languages/diagnostics.hpp"
#include "languages/family.hpp"
#include "languages/lexer.hpp"

namespace grader {
namespace {

/// With `return value;` before the brace that the warning points at.
std::optional<Program> returning(const char* value, const Diagnostic& warning, Submission changed,
                                 ClaimTester& tester) {
  std::string& text = changed.files[warning.file].text;
  const char* brace = nullptr;
  for (const Token& token : tokenize(text, syntax_of(*changed.language))) {
    if (token.line == warning.line && token.text == "}") brace = token.text.data();
  }
  if (brace == nullptr) return std::nullopt;
  text.insert(brace - text.data(), fmt::format("return {};", value));
  return tester.build(changed);
}

bool uses_missing_value(const Diagnostic& warning, const Submission& submission,
                        ClaimTester& tester) {
  const auto zero = returning("0", warning, submission, tester);
  const auto one = returning("1", warning, submission, tester);
  if (!zero || !one) return false;
  const auto effect = [&](const Program& program) {
    const std::optional<RunResult> run = tester.run(program);
    return run ? std::optional(std::pair(run->outcome, run->returned.text())) : std::nullopt;
  };
  const auto first = effect(*zero);
  const auto second = effect(*one);
  // The third run rules out a program whose output changes by itself.
  return first && second && first != second && first == effect(*zero);
}

}  // namespace

std::optional<Message> missing_return_note(ClaimTester& tester, const Submission& submission,
                                           const std::string& compile_output) {
  const Failure& failure = *tester.shown().trial.failure;
  const std::string& sign = family_of(*submission.language).hints.missing_return;
  if (sign.empty() || failure.interactive || runs_on(verdict_of(failure.outcome))) {
    return std::nullopt;
  }
  for (const Diagnostic& warning : diagnostics_in(compile_output, submission)) {
    if (!contains(warning.text, sign) || !uses_missing_value(warning, submission, tester)) continue;
    return tr(
        "{}: this function ends without returning a value, and on this input the program uses that "
        "value.",
        submission.files[warning.file].place_of(warning.line));
  }
  return std::nullopt;
}

std::optional<Crash> with_exact_line(const Crash& crash, ClaimTester& tester,
                                     const Submission& submission) {
  const Strings& flags = family_of(*submission.language).hints.exact_lines;
  if (flags.empty()) return crash;
  Language exact = *submission.language;
  exact.compile.insert(exact.compile.end(), flags.begin(), flags.end());
  Submission same = submission;
  same.language = &exact;
  const std::optional<Program> program = tester.build(same);
  const std::optional<RunResult> run = program ? tester.run(*program) : std::nullopt;
  const std::optional<Crash> again = run ? exception_in(run->errors, submission) : std::nullopt;
  return again && again->kind == crash.kind ? again : std::nullopt;
}

}  // namespace grader
