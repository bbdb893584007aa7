#pragma once

// The small changes that a search tries. None takes anything from the reference's source, and none
// takes a number from a test.

#include <functional>
#include <set>
#include <stop_token>

#include "judging/repair/phrases.hpp"
#include "judging/variants/edit.hpp"
#include "judging/variants/variables.hpp"

namespace grader::repair {

/// Collects the edits of one source. A cost of 1 is for a usual slip, and 4 for a rare one.
struct EditList {
  const SyntaxTree& tree;
  const Variables& variables;
  const Phrases& phrases;
  const Repairing& language = tree.language();
  const Spelling& words = language.spelling;
  std::vector<Edit> edits{};

  void add(Edit edit, double cost);

  /// Whether the node may be of that kind, which is so of anything where types are not declared.
  bool may_be(const SyntaxNode& node, ValueKind kind) const;

  /// The variables of that kind that are set by the time of `node`: the nearest few.
  std::vector<const Variable*> variables_at(const SyntaxNode& node, ValueKind kind) const;

  /// `code` as a statement.
  std::string statement(const std::string& code) const;

  /// The call or the stream's expression that prints the node, or null.
  const SyntaxNode* printer_of(const SyntaxNode& node) const;
};

/// With `$0`, `$1` and so on filled in. Empty if there are too few parts.
std::string filled(std::string_view pattern, const Strings& parts);

void edit_operators(const SyntaxNode& node, EditList& list);
void edit_values(const SyntaxNode& node, EditList& list);
void edit_declaration(const Variable& variable, EditList& list);
void edit_statement(const SyntaxNode& statement, EditList& list);
void add_statements(const SyntaxNode& statement, EditList& list);
void edit_text(const SyntaxNode& literal, EditList& list);

/// What a function might return at that statement, each with its cost.
std::vector<std::pair<std::string, double>> return_values(const SyntaxNode& statement,
                                                          const EditList& list);

/// Makes the conversions of printf and scanf fit the new type of a variable's whole declaration.
Edit with_formats_for(const Variable& variable, const std::string& type, Edit edit,
                      const EditList& list);

/// Each once, in no order: all of them, unless there are hundreds of thousands. Throws Cancelled.
std::vector<Edit> edits_of(const SyntaxTree& tree, const Variables& variables,
                           const Phrases& phrases, const std::stop_token& stop = {});

}  // namespace grader::repair
