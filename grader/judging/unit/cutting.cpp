#include "judging/unit/cutting.hpp"

#include <span>

#include "languages/family.hpp"

namespace grader::unit {
namespace {

using Tokens = std::span<const Token>;

/// From the start of one token to the end of another.
std::string_view text_between(const Token& first, const Token& last) {
  return {first.text.begin(), last.text.end()};
}

int depth_change(const Token& token, std::string_view opening, std::string_view closing) {
  if (token.kind != Token::Kind::symbol) return 0;
  return static_cast<int>(contains(opening, token.text)) -
         static_cast<int>(contains(closing, token.text));
}

/// Python's, each of which goes on while a bracket is open.
std::vector<Tokens> logical_lines(Tokens tokens) {
  std::vector<Tokens> lines;
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view gap =
        i == 0 ? "\n" : std::string_view(tokens[i - 1].text.end(), tokens[i].text.begin());
    if (depth == 0 && contains(gap, "\n") && (i == 0 || tokens[i - 1].text != "\\"))
      lines.push_back(tokens.subspan(i, 0));
    lines.back() = {lines.back().data(), lines.back().size() + 1};
    depth += depth_change(tokens[i], "([{", ")]}");
  }
  return lines;
}

/// Each function of those names, with its decorators.
std::vector<std::string_view> python_definitions(std::string_view text, Tokens tokens,
                                                 const std::set<std::string>& names) {
  const std::vector<Tokens> lines = logical_lines(tokens);
  const auto indent = [&](std::size_t i) {
    const std::size_t offset = lines[i].front().text.data() - text.data();
    return offset - (text.rfind('\n', offset) + 1);
  };
  std::vector<std::string_view> found;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Tokens line = lines[i].subspan(lines[i].front().text == "async" ? 1 : 0);
    if (line.size() < 2 || line[0].text != "def" || !names.contains(std::string(line[1].text)))
      continue;
    std::size_t first = i;
    while (first > 0 && lines[first - 1].front().text == "@") --first;
    while (i + 1 < lines.size() && indent(i + 1) > indent(first)) ++i;
    found.push_back(text_between(lines[first].front(), lines[i].back()));
  }
  return found;
}

/// What the call that opens there names: a method, `Suite.Name`, or a title.
std::string name_in_call(Tokens call, Framework framework) {
  if (framework == Framework::junit || call.size() < 5) return std::string(call[0].text);
  if (framework == Framework::googletest) return fmt::format("{}.{}", call[2].text, call[4].text);
  const auto title = std::ranges::find(call.first(5), Token::Kind::string, &Token::kind);
  if (title->kind != Token::Kind::string) return "";
  return replace_all(title->text.substr(1, title->text.size() - 2), "\\\"", "\"");
}

/// Each block whose heading ends with such a call; in Java, with its annotations.
std::vector<std::string_view> braced_definitions(Tokens tokens, const std::set<std::string>& names,
                                                 Framework framework) {
  std::vector<std::string_view> found;
  std::size_t heading = 0;
  std::size_t call = 0;
  int depth = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    if (depth == 0 && word == "(") call = i - 1;
    depth += depth_change(tokens[i], "(", ")");
    if (depth > 0 || (word != "{" && word != "}" && word != ";")) continue;
    if (word == "{" && call >= heading &&
        names.contains(name_in_call(tokens.subspan(call, i + 1 - call), framework))) {
      for (int open = 1; open > 0 && i + 1 < tokens.size();)
        open += depth_change(tokens[++i], "{", "}");
      found.push_back(
          text_between(tokens[framework == Framework::junit ? heading : call], tokens[i]));
    }
    heading = i + 1;
  }
  return found;
}

/// As its definition spells it.
std::string defined_name(const TestCase& test, Framework framework) {
  if (framework == Framework::catch2)
    return test.name.starts_with("Scenario: ") ? test.name.substr(10) : test.name;
  if (framework != Framework::googletest) return function_of(test);
  // One with parameters is Prefix/Suite.Name/2, and one with types Suite/2.Name.
  Strings suite = split_at(test.scope, '/');
  std::erase_if(suite, [](const std::string& part) { return is_digit(part.front()); });
  return suite.back() + "." + split_at(test.name.substr(test.scope.size() + 1), '/').front();
}

}  // namespace

std::string function_of(const TestCase& test) {
  return std::string(trim(test.name.substr(0, test.name.find_first_of("[("))));
}

void cut_out(const std::vector<TestCase>& tests, SuiteSources& sources) {
  const Framework framework = sources.settings.framework;
  const bool is_python = framework == Framework::pytest;
  for (SourceFile& file : sources.tests) {
    std::set<std::string> names;
    for (const TestCase& test : tests) {
      if (fs::path(test.file).filename() == fs::path(file.name).filename())
        names.insert(defined_name(test, framework));
    }
    const std::string text = file.text;
    const std::vector<Token> tokens = tokenize(text, syntax_of(*sources.program.language));
    for (const std::string_view part : is_python ? python_definitions(text, tokens, names)
                                                 : braced_definitions(tokens, names, framework)) {
      const auto begin = file.text.begin() + (part.data() - text.data());
      std::replace_if(begin, begin + std::ssize(part), [](char c) { return c != '\n'; }, ' ');
      if (is_python) *begin = '0';  // a class must have a statement
    }
  }
}

}  // namespace grader::unit
