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

/// Each function of those names, which have their class before a dot, with its decorators. A class
/// goes whole if it has no other test, and nothing else names it.
std::vector<std::string_view> python_definitions(std::string_view text, Tokens tokens,
                                                 const std::set<std::string>& names) {
  const std::vector<Tokens> lines = logical_lines(tokens);
  const auto indent = [&](std::size_t i) {
    const std::size_t offset = lines[i].front().text.data() - text.data();
    return offset - (text.rfind('\n', offset) + 1);
  };
  const auto block_at = [&](std::size_t first) {
    std::size_t last = first;
    while (last + 1 < lines.size() && indent(last + 1) > indent(first)) ++last;
    while (first > 0 && lines[first - 1].front().text == "@") --first;
    return text_between(lines[first].front(), lines[last].back());
  };
  std::vector<std::string_view> found;
  std::vector<std::size_t> classes;        // around the line
  std::map<std::size_t, bool> is_all_cut;  // by a class's line
  for (std::size_t i = 0; i < lines.size(); ++i) {
    while (!classes.empty() && indent(classes.back()) >= indent(i)) classes.pop_back();
    const Tokens line = lines[i].subspan(lines[i].front().text == "async" ? 1 : 0);
    if (line.size() > 1 && line[0].text == "class") classes.push_back(i);
    if (line.size() < 2 || line[0].text != "def") continue;
    const bool is_cut = names.contains(
        fmt::format("{}.{}", classes.empty() ? "" : lines[classes.back()][1].text, line[1].text));
    if (is_cut) found.push_back(block_at(i));
    for (const std::size_t outer :
         is_cut || line[1].text.starts_with("test") ? classes : std::vector<std::size_t>{})
      is_all_cut.try_emplace(outer, true).first->second &= is_cut;
  }
  for (const auto& [line, is_cut] : is_all_cut) {
    if (is_cut && std::ranges::count(tokens, lines[line][1].text, &Token::text) == 1)
      found.push_back(block_at(line));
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

/// With the comments on the lines just above it, and at the end of its last line.
std::string_view with_comments(std::string_view part, std::string_view text, Tokens tokens) {
  const auto place = [](const Token& token) { return token.text.data(); };
  const auto first = std::ranges::lower_bound(tokens, part.data(), std::less(), place);
  const auto next = std::ranges::lower_bound(tokens, part.data() + part.size(), std::less(), place);
  const std::string_view before(first == tokens.begin() ? text.begin() : (first - 1)->text.end(),
                                part.begin());
  std::string_view after(part.end(), next == tokens.end() ? text.end() : next->text.begin());
  after = after.substr(0, after.find('\n'));
  // Half of a longer comment must not be left behind.
  const std::size_t start = before.find('\n');
  const bool is_whole = start != std::string_view::npos && !contains(before.substr(0, start), "/*");
  return {is_whole ? before.begin() + start : part.begin(),
          contains(after, "/*") ? part.end() : after.end()};
}

/// As its definition spells it.
std::string defined_name(const TestCase& test, Framework framework) {
  if (framework == Framework::catch2)
    return test.name.starts_with("Scenario: ") ? test.name.substr(10) : test.name;
  if (framework == Framework::junit) return function_of(test);
  if (framework == Framework::pytest) return test.scope + "." + function_of(test);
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
      const bool is_blank = is_space(*begin);  // as a part of a class that has gone
      const std::string_view all = with_comments(part, text, tokens);
      const auto start = file.text.begin() + (all.data() - text.data());
      std::replace_if(start, start + std::ssize(all), [](char c) { return !is_space(c); }, ' ');
      if (is_python && !is_blank) *begin = '0';  // a class must have a statement
    }
  }
}

}  // namespace grader::unit
