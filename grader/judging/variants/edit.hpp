#pragma once

// Changes to a source that keep the rest of its layout.

#include "languages/repairing.hpp"

namespace grader::repair {

/// Replaces the bytes from `begin` up to `end`.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  auto operator<=>(const Splice&) const = default;
};

/// Those at one offset keep their order. One that begins within an earlier one is left out.
std::string spliced(std::string_view source, std::vector<Splice> splices);

struct Edit {
  std::vector<Splice> splices;
  const SyntaxNode* scope =
      nullptr;                      ///< outside it, only whitespace changes or statements are added
  const SyntaxNode* place = scope;  ///< what it is chiefly about
  double cost = 0;                  ///< lower for a likelier one
};

Edit replacement(const SyntaxNode& node, std::string text);

/// `part` is a piece of the node's text.
Edit replacement(const SyntaxNode& node, std::string_view part, std::string text);

/// Both at once.
Edit operator+(Edit first, const Edit& second);

Edit removal(const SyntaxTree& tree, const SyntaxNode& statement);

// `code` is a whole statement, whose later lines are indented from its first.

Edit insertion_before(const SyntaxTree& tree, const SyntaxNode& statement, const std::string& code);
Edit insertion_after(const SyntaxTree& tree, const SyntaxNode& statement, const std::string& code);

/// The blanks in front of the node's line.
std::string_view indent_of(const SyntaxTree& tree, const SyntaxNode& node);

/// Whether only blanks come before it on its line.
bool starts_line(const SyntaxTree& tree, const SyntaxNode& node);

}  // namespace grader::repair
