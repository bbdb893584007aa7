#include "judging/variants/edit.hpp"

namespace grader::repair {
namespace {

std::size_t line_start(const SyntaxTree& tree, const SyntaxNode& node) {
  return node.begin == 0 ? 0 : tree.source().rfind('\n', node.begin - 1) + 1;
}

std::string_view rest_of_line(const SyntaxTree& tree, const SyntaxNode& node) {
  const auto rest = std::string_view(tree.source()).substr(node.end());
  return rest.substr(0, rest.find('\n'));
}

bool ends_line(const SyntaxTree& tree, const SyntaxNode& node) {
  const std::string_view rest = trim(rest_of_line(tree, node));
  return rest.empty() || rest.starts_with("//") || rest.starts_with('#');
}

/// What parts a statement from another on its line.
std::string separator(const SyntaxTree& tree) {
  return tree.language().is_indented ? "; " : " ";
}

std::string line_break(const SyntaxTree& tree, const SyntaxNode& node) {
  return "\n" + std::string(indent_of(tree, node));
}

/// For the body of an `if` or a loop that has no braces yet.
Edit braces_around(const SyntaxTree& tree, const SyntaxNode& body, const std::string& first,
                   const std::string& second) {
  const std::string between = starts_line(tree, body) ? line_break(tree, body) + "  " : " ";
  const bool needs_end = between == " " && !first.ends_with(';') && !first.ends_with('}');
  return replacement(body, "{ " + first + (needs_end ? ";" : "") + between + second + " }");
}

}  // namespace

std::string spliced(std::string_view source, std::vector<Splice> splices) {
  std::ranges::stable_sort(splices, {}, [](const Splice& s) { return std::pair(s.begin, s.end); });
  std::string text;
  std::size_t done = 0;
  for (const Splice& splice : splices) {
    if (splice.begin < done) continue;
    text.append(source.substr(done, splice.begin - done)).append(splice.text);
    done = splice.end;
  }
  return text.append(source.substr(done));
}

std::string_view indent_of(const SyntaxTree& tree, const SyntaxNode& node) {
  const auto line = std::string_view(tree.source()).substr(line_start(tree, node));
  return line.substr(0, line.find_first_not_of(" \t"));
}

bool starts_line(const SyntaxTree& tree, const SyntaxNode& node) {
  return line_start(tree, node) + indent_of(tree, node).size() == node.begin;
}

Edit replacement(const SyntaxNode& node, std::string text) {
  return replacement(node, node.text, std::move(text));
}

Edit replacement(const SyntaxNode& node, std::string_view part, std::string text) {
  const std::size_t begin = node.begin + (part.data() - node.text.data());
  return {{{begin, begin + part.size(), std::move(text)}}, &node};
}

Edit operator+(Edit first, const Edit& second) {
  first.splices.insert(first.splices.end(), second.splices.begin(), second.splices.end());
  const auto is_covered = [&](const Splice& splice) {
    return first.scope->begin <= splice.begin && splice.end <= first.scope->end();
  };
  // A statement that is added beside a node belongs to that node's parent.
  while (first.scope->parent != nullptr &&
         (!first.scope->holds(*second.scope) ||
          (first.scope->is_statement() && !first.scope->is(NodeKind::block) &&
           !std::ranges::all_of(first.splices, is_covered)))) {
    first.scope = first.scope->parent;
  }
  return first;
}

Edit removal(const SyntaxTree& tree, const SyntaxNode& statement) {
  if (tree.language().is_indented && statement.parent->children.size() == 1 &&
      statement.parent->is(NodeKind::block)) {
    return replacement(statement, "pass");
  }
  if (!statement.is_listed() && !statement.is(NodeKind::else_clause))
    return replacement(statement, "{}");
  const std::string_view rest = rest_of_line(tree, statement);
  if (starts_line(tree, statement) && trim(rest).empty()) {
    // With the line break before it, so that a statement can be added at its end.
    const std::size_t start = line_start(tree, statement);
    return {{{start > 0 ? start - 1 : 0, statement.end() + rest.size(), ""}}, &statement};
  }
  const char* trailing = tree.language().is_indented ? " ;" : " ";
  const std::size_t blanks = std::min(rest.find_first_not_of(trailing), rest.size());
  return {{{statement.begin, statement.end() + blanks, ""}}, &statement};
}

Edit insertion_before(const SyntaxTree& tree, const SyntaxNode& statement,
                      const std::string& code) {
  if (!statement.is_listed())
    return braces_around(tree, statement, code, std::string(statement.text));
  const std::string next = line_break(tree, statement);
  const std::string text =
      starts_line(tree, statement) ? replace_all(code, "\n", next) + next : code + separator(tree);
  return {{{statement.begin, statement.begin, text}}, &statement};
}

Edit insertion_after(const SyntaxTree& tree, const SyntaxNode& statement, const std::string& code) {
  if (!statement.is_listed())
    return braces_around(tree, statement, std::string(statement.text), code);
  const bool has_own_lines = starts_line(tree, statement) && ends_line(tree, statement);
  const std::size_t at =
      statement.end() + (has_own_lines ? rest_of_line(tree, statement).size() : 0);
  const std::string next = line_break(tree, statement);
  const std::string text =
      has_own_lines ? next + replace_all(code, "\n", next) : separator(tree) + code;
  return {{{at, at, text}}, &statement};
}

}  // namespace grader::repair
