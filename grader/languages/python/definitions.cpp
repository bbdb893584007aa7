#include "languages/python/definitions.hpp"

#include "languages/syntax.hpp"

namespace grader::python {
namespace {

struct LogicalLine {
  std::size_t indent = 0;
  TokenSpan tokens;
};

std::vector<LogicalLine> logical_lines(std::string_view source, const std::vector<Token>& tokens) {
  const std::vector<std::size_t> closing = closing_brackets(tokens);
  const auto gap_before = [&](std::size_t i) {
    const char* start =
        i == 0 ? source.data() : tokens[i - 1].text.data() + tokens[i - 1].text.size();
    return std::string_view(start, tokens[i].text.data());
  };
  std::vector<LogicalLine> lines;
  for (std::size_t first = 0, end = 0; first < tokens.size(); first = end) {
    end = closing[first] + 1;
    while (end < tokens.size() &&
           (!contains(gap_before(end), "\n") || tokens[end - 1].text == "\\"))
      end = closing[end] + 1;
    const std::string_view gap = gap_before(first);
    lines.push_back({gap.size() - (gap.rfind('\n') + 1), tokens_between(tokens, first, end)});
  }
  return lines;
}

/// LeetCode's older form gives the types in lines such as `:type head: ListNode`.
void read_docstring(std::string_view text, DefinedFunction& function) {
  const auto fill = [&](const std::string& label, DeclaredType& type) {
    const std::size_t at = text.find(label);
    if (at == std::string_view::npos || !type.written.empty()) return;
    const std::string_view rest = text.substr(at + label.size());
    const std::string_view line = trim(rest.substr(0, rest.find_first_of("\n\"")));
    type = declared_type(line.starts_with("None ") ? "None" : line);
  };
  for (DefinedParameter& parameter : function.parameters)
    fill(":type " + parameter.name + ":", parameter.type);
  fill(":rtype:", function.returns);
}

DefinedFunction read_def(TokenSpan line, const std::string& owner, const Strings& decorators) {
  const std::size_t close = closing_brackets(line)[2];
  DefinedFunction function{line[1].text == "__init__" ? owner : std::string(line[1].text), owner};
  add_named_parameters(tokens_between(line, 3, close), function);
  if (!owner.empty() && !function.parameters.empty() && !is_one_of("staticmethod", decorators))
    function.parameters.erase(function.parameters.begin());
  function.takes_any |= std::ranges::any_of(decorators, [](const std::string& name) {
    return !is_one_of(name, {"staticmethod", "classmethod"});
  });
  std::size_t colon = close;
  while (colon < line.size() && line[colon].text != ":") ++colon;
  function.returns = declared_type(tokens_between(line, close + 3, colon));
  add_used_names(tokens_between(line, colon, line.size()), function.uses);
  return function;
}

class LineReader {
 public:
  void add(const LogicalLine& line) {
    const TokenSpan at = line.tokens;
    if (function_indent_ && line.indent > *function_indent_) return add_to_body(at);
    function_indent_.reset();
    while (!classes_.empty() && line.indent <= classes_.back().first) classes_.pop_back();
    if (at.size() > 1 && at[0].text == "@") return decorators_.push_back(std::string(at[1].text));
    if (at.size() > 2 && at[0].text == "def" && at[2].text == "(") {
      found_.functions.push_back(read_def(at, owner(), decorators_));
      function_indent_ = line.indent;
    } else if (at.size() > 1 && at[0].text == "class") {
      classes_.emplace_back(line.indent, at[1].text);
      found_.types.push_back(owner());
    } else if (at.size() > 2 && at[1].text == "=") {
      add_assignment(at);
    } else {
      add_used_names(at, found_.uses);
    }
    decorators_.clear();
  }

  Definitions finish() {
    for (DefinedFunction& function : found_.functions)
      function.takes_any |= assigned_.contains(function.name);
    std::ranges::reverse(found_.functions);  // a later definition replaces an earlier one
    return std::move(found_);
  }

 private:
  std::string owner() const { return classes_.empty() ? "" : classes_.back().second; }

  void add_to_body(TokenSpan line) {
    DefinedFunction& function = found_.functions.back();
    if (line[0].kind == Token::Kind::string && function.uses.empty())
      read_docstring(line[0].text, function);
    add_used_names(line, function.uses);
  }

  void add_assignment(TokenSpan line) {
    assigned_.emplace(line[0].text);
    if (line[2].text != "lambda") return add_used_names(line, found_.uses);
    DefinedFunction function{std::string(line[0].text), owner()};
    const auto colon = std::ranges::find(line.subspan(3), ":", &Token::text);
    add_named_parameters({line.begin() + 3, colon}, function);
    add_used_names({colon, line.end()}, function.uses);
    found_.functions.push_back(std::move(function));
  }

  Definitions found_;
  std::vector<std::pair<std::size_t, std::string>> classes_;  ///< each with its indent
  std::optional<std::size_t> function_indent_;
  Strings decorators_;
  std::set<std::string> assigned_;
};

}  // namespace

Definitions definitions(std::string_view source, const Syntax& syntax) {
  const std::vector<Token> tokens = tokenize(source, syntax);
  LineReader reader;
  for (const LogicalLine& line : logical_lines(source, tokens)) reader.add(line);
  return reader.finish();
}

}  // namespace grader::python
