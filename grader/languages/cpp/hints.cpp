#include "languages/cpp/hints.hpp"

#include <map>

#include "languages/cpp/mistakes.hpp"

namespace grader::cpp {
namespace {

/// What only Visual Studio accepts, and what to write instead; "" to remove it.
const std::map<std::string_view, std::string_view>& portable_spellings() {
  static const std::map<std::string_view, std::string_view> spellings{
      {"scanf_s", "scanf"},     {"sscanf_s", "sscanf"},    {"fscanf_s", "fscanf"},
      {"printf_s", "printf"},   {"sprintf_s", "snprintf"}, {"gets_s", "fgets"},
      {"strcpy_s", "strcpy"},   {"strncpy_s", "strncpy"},  {"strcat_s", "strcat"},
      {"strtok_s", "strtok"},   {"memcpy_s", "memcpy"},    {"fopen_s", "fopen"},
      {"freopen_s", "freopen"}, {"_itoa", "snprintf"},     {"itoa", "snprintf"},
      {"_itoa_s", "snprintf"},  {"_getch", "getchar"},     {"_stricmp", "strcasecmp"},
      {"__int64", "long long"}, {"__max", "max"},          {"__min", "min"},
      {"_tmain", "main"},       {"stdafx.h", ""},          {"pch.h", ""},
      {"conio.h", ""},          {"windows.h", ""},         {"Windows.h", ""},
      {"tchar.h", ""}};
  return spellings;
}

/// Whether the compiler or the linker says that it lacks that name, and does not just quote it.
bool is_lacking(std::string_view name, const std::string& output) {
  const auto said = [&](const char* before, const char* after) {
    return contains(output, fmt::format("{}{}{}", before, name, after));
  };
  return said(" ", " was not declared") || said(" ", ": No such file") ||
         said(" ", " undeclared") || said(" ", " does not name a type") ||
         said("unknown type name ", "") || said("undefined reference to `", "\n") ||
         (name == "_tmain" && contains(output, "reference to `main"));
}

void add_visual_studio_hints(const SourceFile& file, const Syntax& syntax,
                             const std::string& output, std::vector<Message>& hints) {
  const std::vector<Token> tokens = tokenize(file.text, syntax);
  auto unreported = portable_spellings();
  for (const std::string_view own : defined_names(tokens, syntax)) {
    if (own != "_tmain") unreported.erase(own);
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    std::string word = replace_all(tokens[i].text, "\"", "");
    if (i > 0 && tokens[i - 1].text == "<") word += ".h";
    if (word == "main" && i > 0 && tokens[i - 1].text == "void" &&
        contains(output, "must return")) {
      hints.push_back(tr("{}: `void main` is Visual Studio's; write `int main`.",
                         file.place_of(tokens[i].line)));
    }
    auto found = unreported.find(word);
    if (found == unreported.end()) found = unreported.find(tokens[i].text);
    if (found == unreported.end() || !is_lacking(found->first, output)) continue;
    const auto [own, portable] = *found;
    unreported.erase(found);
    hints.push_back(
        portable.empty()
            ? tr("{}: `{}` exists only on Windows; remove that include.",
                 file.place_of(tokens[i].line), own)
            : tr("{}: `{}` exists only in Visual Studio; the portable spelling is `{}`.",
                 file.place_of(tokens[i].line), own, portable));
  }
}

std::vector<Message> visual_studio_hints(const CompileError& error) {
  std::vector<Message> hints;
  for (const SourceFile& file : error.submission.files) {
    if (!file.provided)
      add_visual_studio_hints(file, syntax_of(*error.submission.language), error.output, hints);
  }
  return hints;
}

/// Puts `lines` after the last `#include` above the error.
Mend preamble_mend(const Strings& lines, const Diagnostic& error, const SourceFile& file,
                   const Message& advice) {
  const std::vector<std::string_view> source = split_lines(file.text);
  std::size_t next = 0;
  std::size_t offset = 0;
  for (std::size_t i = 1; i < std::min<std::size_t>(error.line, source.size()); ++i) {
    if (!trim(source[i - 1]).starts_with("#include")) continue;
    next = i;
    offset = source[i].data() - file.text.data();
  }
  return {offset, fmt::format("{}\n#line {}\n", join(lines, "\n"), next + 1), error.line,
          verbatim(file.place_of(error.line) + ": ") + advice};
}

/// The lines that GCC's notes propose. A note may stand at the place for the line, and not at its
/// error.
Strings proposed_includes(std::span<const Diagnostic> diagnostics) {
  Strings lines;
  for (const Diagnostic& each : diagnostics) {
    const std::size_t start = each.text.find("#include <");
    if (!each.text.starts_with("note: ") || start == std::string::npos) continue;
    const std::string line = each.text.substr(start, each.text.find('>', start) + 1 - start);
    if (!is_one_of(line, lines)) lines.push_back(line);
  }
  return lines;
}

std::optional<Mend> missing_preamble(std::span<const Diagnostic> diagnostics,
                                     const SourceFile& file) {
  const Diagnostic& error = diagnostics.front();
  if (contains(error.text, "; did you mean std::")) {
    return preamble_mend(
        {"using namespace std;"}, error, file,
        tr("Write std:: before the library's names, or add `using namespace std;`."));
  }
  const Strings own =
      proposed_includes(diagnostics.first(std::min<std::size_t>(diagnostics.size(), 2)));
  if (own.empty()) return std::nullopt;
  return preamble_mend(proposed_includes(diagnostics), error, file,
                       tr("An #include is missing: add `{}`.", own.front()));
}

bool clashes_with_c_library(const CompileError& error) {
  return std::ranges::any_of(split_lines(error.output), [](std::string_view line) {
    return line.starts_with('/') && contains(line, "note: previous declaration");
  });
}

bool clashes_with_std(const CompileError& error) {
  return std::ranges::any_of(error.names_after("error: reference to "), [&](const auto& name) {
    return contains_any(error.output, {"std::" + name, "std::ranges::" + name});
  });
}

bool calls_min_or_max(const CompileError& error) {
  return contains_any(error.output, {"for call to min(", "for call to max("});
}

Cause missing_main() {
  return {{"undefined reference to `main"},
          tr("There is no main function. This problem takes a whole program that reads standard "
             "input.")};
}

std::vector<Cause> c_causes() {
  return {
      {{" iostream: No such", " bits/stdc++.h: No such", " vector: No such", " cstdio: No such"},
       tr("This is C++ in a file for C. Name it .cpp, or pass --language cpp20.")},
      missing_main()};
}

std::vector<Cause> cpp_causes() {
  return {
      {{"is ambiguous"},
       tr("One of your global names is also in the standard library. Rename it."),
       clashes_with_std},
      {{"redeclared as different kind of entity"},
       tr("A global name is already taken, as y1, time and index are by the C library. Rename it."),
       clashes_with_c_library},
      {{" gets was not declared"}, tr("gets was removed from C++; use fgets or getline.")},
      {{"deduced conflicting types for parameter const _Tp"},
       tr("The arguments of min and max must have one type; write 0LL for 0, or max<long long>(a, "
          "b)."),
       calls_min_or_max},
      missing_main()};
}

}  // namespace

Explaining c_hints() {
  return {.on_dialect = visual_studio_hints,
          .mend = missing_preamble,
          .usual_causes = c_causes,
          .missing_return = "control reaches end",
          .rules = mistakes::c_rules,
          .most_changes = 12};
}

Explaining cpp_hints() {
  return {.on_dialect = visual_studio_hints,
          .mend = missing_preamble,
          .usual_causes = cpp_causes,
          .rules = mistakes::c_rules};
}

}  // namespace grader::cpp
