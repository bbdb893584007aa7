#include "judging/judge/compile_mends.hpp"

#include <span>

#include "languages/diagnostics.hpp"
#include "languages/family.hpp"
#include "languages/lexer.hpp"
#include "languages/mistake.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// Whether a statement could end between the two. Elsewhere a semicolon may compile and yet be
/// wrong, as in `2 x` or `else (a) {`.
bool could_end(const Token& last, const Token& next) {
  const bool is_whole = last.kind != Token::Kind::symbol || contains(")]}+-", last.text);
  return is_whole && next.text != "{" &&
         (next.line > last.line || next.text == "}" || next.text == "return");
}

bool wants_semicolon(const Diagnostic& error) {
  return contains_any(error.text,
                      {"expected ; ", "; expected", ", or ; before", "expected initializer before",
                       "__attribute__ before", "expected ;, identifier"});
}

std::optional<Mend> semicolon_mend(const Diagnostic& error, const SourceFile& file,
                                   const Syntax& syntax) {
  if (!wants_semicolon(error)) return std::nullopt;
  const bool after = contains_any(error.text, {"expected ; ", "; expected"});
  const std::vector<Token> tokens = tokenize(file.text, syntax);
  // The error is at the statement's end if the compiler is sure of it, and else at what follows.
  for (const bool at_end : {after, !after}) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      const Token& last = tokens[i - 1];
      const Token& next = tokens[i];
      const bool is_named = !contains(error.text, " before ") ||
                            contains(error.text + " ", fmt::format(" before {}", next.text));
      if ((at_end ? last : next).line != error.line || !is_named || !could_end(last, next))
        continue;
      return Mend{static_cast<std::size_t>(last.text.data() - file.text.data()) + last.text.size(),
                  ";", last.line,
                  tr("{}: a semicolon is missing after `{}`.", file.place_of(last.line),
                     printable(shorten(last.text, 40)))};
    }
  }
  return std::nullopt;
}

/// For the first of `diagnostics`, which is an error.
std::optional<Mend> mend_for(std::span<const Diagnostic> diagnostics,
                             const Submission& submission) {
  const Diagnostic& error = diagnostics.front();
  const SourceFile& file = submission.files[error.file];
  const Family& family = family_of(*submission.language);
  const auto own =
      family.hints.mend != nullptr ? family.hints.mend(diagnostics, file) : std::nullopt;
  return own ? own : semicolon_mend(error, file, family.syntax);
}

/// The first error, or else C's warning about a function that the linker then lacks.
std::optional<Diagnostic> first_fault(const std::string& output, const Submission& submission) {
  for (const Diagnostic& each : diagnostics_in(output, submission)) {
    if (each.is_error()) return each;
    constexpr std::string_view undeclared = "warning: implicit declaration of function ";
    if (!each.text.starts_with(undeclared)) continue;
    const std::string name = each.text.substr(undeclared.size());
    if (contains(output, "reference to `" + name.substr(0, name.find_first_of("; ")) + "'"))
      return each;
  }
  return std::nullopt;
}

/// A change that follows the compiler's own words may leave errors further down. Another may not.
bool is_mended(const Diagnostic& fault, bool was_diagnosed, const Submission& changed,
               const std::string& output) {
  const std::vector<Diagnostic> left = diagnostics_in(output, changed);
  const auto refutes = [&](const Diagnostic& each) {
    if (each.is_error()) return !was_diagnosed || each.line <= fault.line + 1;
    return each.line == fault.line &&
           contains_any(each.text, {"implicit declaration", "no effect"});
  };
  const bool has_error_elsewhere =
      contains(lower_case(output), "error:") && std::ranges::none_of(left, &Diagnostic::is_error);
  return !has_error_elsewhere && std::ranges::none_of(left, refutes);
}

}  // namespace

std::optional<Message> mistake_note(const Submission& submission, const std::string& output,
                                    const Recompile& recompile) {
  constexpr int most_compilations = 4;  // the verdict waits for them
  const std::optional<Diagnostic> fault = first_fault(output, submission);
  if (!fault) return std::nullopt;
  const auto cures = [&](const mistakes::Rule& rule, const std::string& source) {
    Submission changed = submission;
    changed.files[fault->file].text = source;
    const std::optional<std::string> said = recompile(changed);
    return said && is_mended(*fault, !rule.said.empty(), changed, *said);
  };
  return mistakes::note_on(
      submission.files[fault->file], *submission.language, {mistakes::on_compile, {*fault}},
      {cures, [](const auto&, const auto&, const Message& note) { return note; },
       most_compilations});
}

std::optional<Message> tested_mend(const Submission& submission, const std::string& output,
                                   const Recompile& recompile) {
  const std::vector<Diagnostic> diagnostics = diagnostics_in(output, submission);
  for (std::size_t i = 0; i < diagnostics.size(); ++i) {
    const Diagnostic& error = diagnostics[i];
    const auto mend =
        error.is_error() ? mend_for(std::span(diagnostics).subspan(i), submission) : std::nullopt;
    if (!mend) continue;
    Submission changed = submission;
    changed.files[error.file].text.insert(mend->offset, mend->text);
    const auto refutes = [&](const Diagnostic& left) {
      if (left.file != error.file) return false;
      if (mend->text == ";") {
        // It may only have moved the error, or made a call of a misspelt `while`.
        if (left.is_error() && !wants_semicolon(left)) return true;
        if (left.line == mend->line && contains(left.text, "implicit declaration")) return true;
      }
      // A semicolon that splits a statement leaves half of it with no effect.
      if (contains(left.text, "no effect"))
        return left.line == mend->line || left.line == mend->line + 1;
      return left.is_error() &&
             (left.line == mend->line || (left.line == error.line && left.text == error.text));
    };
    const std::optional<std::string> said = recompile(changed);
    if (!said || std::ranges::any_of(diagnostics_in(*said, changed), refutes)) break;
    return mend->advice;
  }
  return std::nullopt;
}

}  // namespace grader
