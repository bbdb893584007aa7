#include "judging/judge/hints.hpp"

#include <algorithm>

#include "languages/family.hpp"
#include "languages/lexer.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// The last part of the path in a string token, or "" unless it looks like a file of test data.
std::string_view data_file_in(const Token& token) {
  if (token.kind != Token::Kind::string || token.text.size() < 2) return {};
  std::string_view name = token.text.substr(1, token.text.size() - 2);
  name.remove_prefix(name.find_last_of("/\\") + 1);
  const std::string lower = lower_case(name);
  const std::string extension = lower.substr(std::min(lower.rfind('.'), lower.size()));
  return lower == "input" || is_one_of(extension, {".txt", ".in", ".inp", ".dat", ".out"}) ? name
                                                                                           : "";
}

/// Follows `#if` blocks, to tell code that is compiled only on its author's machine.
class LocalBlocks {
 public:
  void see(const std::vector<Token>& tokens, std::size_t i) {
    if (tokens[i].text != "#" || i + 2 >= tokens.size()) return;
    const std::string_view directive = tokens[i + 1].text;
    if (directive.starts_with("if")) ++depth_;
    if (directive == "endif" && depth_ > 0) --depth_;
  }
  bool inside() const { return depth_ > 0; }

 private:
  int depth_ = 0;
};

enum class Use { none, reads, writes };

/// What the call does whose first argument is the string at `i`.
Use use_of(const std::vector<Token>& tokens, std::size_t i) {
  if (i < 2 || tokens[i - 1].text != "(") return Use::none;
  // In `ifstream in("a.txt")` it is the type that tells.
  const bool declares = i > 2 && tokens[i - 3].text.ends_with("fstream");
  const std::string call = lower_case(tokens[i - (declares ? 3 : 2)].text);
  if (contains_any(call, {"ofstream", "writefile", "filewriter", "printwriter", "printstream",
                          "outputstream", "create"}))
    return Use::writes;
  if (!contains_any(call, {"open", "fstream", "file", "read_to_string"})) return Use::none;
  const bool has_mode = i + 2 < tokens.size() && tokens[i + 2].kind == Token::Kind::string &&
                        tokens[i + 1].text == ",";
  return has_mode && contains_any(tokens[i + 2].text.substr(1, 1), {"w", "a"}) ? Use::writes
                                                                               : Use::reads;
}

}  // namespace

std::optional<Message> local_file_hint(const Problem& problem, const Submission& submission,
                                       const Failure& failure) {
  const Conventions& conventions = problem.conventions;
  const bool uses_files =
      std::ranges::any_of(problem.tests, [](const Test& test) { return !test.rules().is_plain(); });
  if (problem.is_function() || failure.interactive || uses_files ||
      !conventions.input_file.empty() || !conventions.output_file.empty()) {
    return std::nullopt;
  }
  const Syntax& syntax = syntax_of(*submission.language);
  const bool printed_nothing = failure.outcome == Outcome::finished && failure.actual.text.empty();
  const bool lacked_a_file = contains(lower_case(failure.errors), "no such file");
  for (const SourceFile& file : submission.files) {
    if (file.provided) continue;
    const std::vector<Token> tokens = tokenize(file.text, syntax);
    LocalBlocks blocks;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (syntax.has_preprocessor) blocks.see(tokens, i);
      const std::string_view name = data_file_in(tokens[i]);
      if (name.empty() || problem.provided.contains(std::string(name))) continue;
      const std::string quoted = printable(tokens[i].text.substr(1, tokens[i].text.size() - 2));
      // Many sources open a file only at home. Blame one when the run shows that it did so here.
      const Use use = blocks.inside() ? Use::none : use_of(tokens, i);
      if (use == Use::writes && printed_nothing && failure.read_input) {
        return tr(
            "{} writes to the file {}, which is not judged. Print to standard output instead.",
            file.place_of(tokens[i].line), quoted);
      }
      // An error's own words say why a run ended before it read anything.
      const bool ignored_input =
          use == Use::reads && !failure.read_input && (failure.errors.empty() || lacked_a_file) &&
          !submission.data.contains(quoted) && !problem.provided.contains(quoted) &&
          !contains(file.text, "dev/stdin");
      const bool failed_to_open =
          use != Use::writes && lacked_a_file && contains(failure.errors, name);
      if (!ignored_input && !failed_to_open) continue;
      return tr("{} reads the file {}, which does not exist here. Read standard input instead.",
                file.place_of(tokens[i].line), quoted);
    }
  }
  return std::nullopt;
}

std::optional<Message> how_it_ran(const Test& test) {
  const TestRules& rules = test.rules();
  Strings files;
  for (const auto& [name, file] : rules.files) files.push_back(name);
  const auto shown = [](const std::string& text) { return printable_line(shorten(text, 1000)); };
  Message note;
  if (!rules.arguments.empty())
    note = tr(" Its arguments are: {}", shown(shell_words(rules.arguments)));
  if (!files.empty()) note = tr(" Its files are {}.", shown(join(files, ", "))) + note;
  if (note.empty()) return std::nullopt;
  return tr("The test {} gives the program more than standard input.", test.name) + note;
}

}  // namespace grader
