#include "judging/judge/hints.hpp"
#include "languages/code_view.hpp"
#include "languages/family.hpp"

namespace grader {
namespace {

bool has_fence(const CompileError& error) {
  return error.count_tokens([](const Token& token) { return token.text == "``"; }) > 0 &&
         contains(error.output, "```");
}

bool has_lookalike(const CompileError& error) {
  return error.count_tokens([](const Token& token) {
    return token.kind != Token::Kind::string &&
           contains_any(token.text, {"\u00a0", "\u2002", "\u2003", "\u200b", "\u3000", "\ufeff",
                                     "‘", "’", "“", "”"});
  }) > 0;
}

bool leaves_open(const CompileError& error) {
  const auto count = [&](const char* brackets) {
    return error.count_tokens([&](const Token& token) {
      return token.text.size() == 1 && contains(brackets, token.text);
    });
  };
  return count("([{") > count(")]}");
}

/// With the place of the bracket that is left open. That is the first whose closer is indented less
/// than it, since that closer was meant for another, or else the last that has none.
Message at_open_bracket(const CompileError& error, const Message& advice) {
  const std::vector<SourceFile>& files = error.submission.files;
  if (std::ranges::count(files, false, &SourceFile::provided) != 1) return advice;
  const SourceFile& file = files[error.submission.first_own_file()];
  const mistakes::CodeView code(file.text, syntax_of(*error.submission.language));
  std::size_t open = code.opener(code.size() - 1);
  if (code.closes(code.size() - 1)) open = code.opener(open);
  for (std::size_t i = code.size(); i-- > 1;) {
    if (code[i] == "}" && code.line(i) > code.line(i - 1) &&
        code.indent(i).size() < code.indent(code.opener(i)).size())
      open = code.opener(i);
  }
  return open < code.size() ? verbatim(file.place_of(code.line(open)) + ": ") + advice : advice;
}

std::vector<Cause> causes_in_any_language() {
  return {
      {{"stray ` in", "illegal character: `", "```"},
       tr("The source holds the ``` marks of a web page or a chat; remove those lines."),
       has_fence},
      {{"extended character", "stray \\", "illegal character: \\u", "invalid character",
        "invalid non-printable"},
       tr("The source holds a character that looks like a space or a quote but is not, as pasting "
          "often leaves. Type that line again."),
       has_lookalike},
      {{"expected } at end of input", "statement at end of input",
        "reached end of file while parsing", "Unexpected end of input", "was never closed"},
       tr("A brace or a bracket is never closed."),
       leaves_open}};
}

/// In the order of the errors, since the first often causes the rest.
void add_usual_causes(const CompileError& error, const Explaining& own,
                      std::vector<Message>& hints) {
  constexpr std::size_t most_hints = 3;
  std::vector<Cause> unseen = causes_in_any_language();
  if (own.usual_causes != nullptr)
    std::ranges::move(own.usual_causes(), std::back_inserter(unseen));
  for (const std::string_view line : split_lines(error.output)) {
    const auto found = std::ranges::find_if(
        unseen, [&](const Cause& cause) { return contains_any(line, cause.signs); });
    if (found == unseen.end() || hints.size() == most_hints) continue;
    const auto sign = std::ranges::find_if(found->signs, std::bind_front(contains, line));

    if (found->confirm == nullptr || found->confirm(error))
      hints.push_back(found->confirm == leaves_open ? at_open_bracket(error, found->advice)
                                                    : error.placed(*sign, found->advice));
    unseen.erase(found);
  }
}

}  // namespace

std::vector<Message> compile_error_hints(const Submission& submission, const std::string& output,
                                         const Recompile& recompile) {
  const CompileError error{submission, without_quotes(output)};
  const Explaining& own = family_of(*submission.language).hints;
  std::vector<Message> hints;
  if (own.on_dialect != nullptr) hints = own.on_dialect(error);
  if (!hints.empty()) return hints;
  if (const auto hint = tested_mend(submission, output, recompile)) hints.push_back(*hint);
  if (const auto hint =
          own.on_missing_import != nullptr ? own.on_missing_import(error) : std::nullopt)
    hints.push_back(*hint);
  add_usual_causes(error, own, hints);
  if (const auto hint = hints.empty() ? mistake_note(submission, output, recompile) : std::nullopt)
    hints.push_back(*hint);
  return hints;
}

}  // namespace grader
