#pragma once

#include "judging/variants/edit.hpp"

namespace grader::repair {

/// A source with code added around its nodes. Its loops and functions count their steps.
class InstrumentedSource {
 public:
  explicit InstrumentedSource(const SyntaxTree& tree);

  void wrap(const SyntaxNode& node, std::string before, std::string after);
  std::string text() const;

  /// The node's text with the edit made, and with no added code but that which counts steps.
  std::string copy(const SyntaxNode& node, const Edit& edit) const;

  /// Likewise for the whole source.
  std::string copy(const Edit& edit) const;

 private:
  struct Addition {
    std::size_t offset;
    int order;
    std::string text;
  };

  void count_steps(const SyntaxNode& node, std::vector<Addition>& steps) const;
  std::string copy(std::size_t begin, std::size_t end, bool is_whole, const Edit& edit) const;

  const SyntaxTree& tree_;
  std::vector<Addition> steps_;
  std::vector<Addition> wrappings_;
};

/// Whether statements at that node run, and so code may be added there.
bool is_in_code(const SyntaxTree& tree, const SyntaxNode& node);

}  // namespace grader::repair
