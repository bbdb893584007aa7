#pragma once

#include <set>

#include "problems/input/validation/parts.hpp"

namespace grader::input {

/// The state of one validation. A broken rule throws Flaw.
class Reading {
 public:
  Reading(const Description& description, std::string_view text)
      : scanner(text, description.arguments),
        scope(description.outer_bounds()),
        reached(2 * scope.size()),
        description_(description) {}

  Scanner scanner;
  Scope scope;
  std::vector<bool> reached;  ///< the low end and then the high end of each variable
  Parts* parts = nullptr;     ///< where what is read is kept, if it is

  void keep(Part part) const {
    if (parts != nullptr) parts->push_back(std::move(part));
  }

  const Variable& operator[](VariableIndex slot) const { return description_.variables[slot]; }
  Span span(VariableIndex slot) const { return span_of((*this)[slot], scope); }

  /// Checks a variable's value, and records it. A flaw is placed at `offset`.
  void settle(VariableIndex slot, std::int64_t value, Span span, std::size_t offset);
  void settle(VariableIndex slot, std::int64_t value, std::size_t offset) {
    settle(slot, value, span(slot), offset);
  }

  std::int64_t number(VariableIndex slot, Span span);

  /// The length of the list that comes next: the one that is due, or else the one that it has.
  std::int64_t length(VariableIndex slot, Scanner::Items items);

  /// Reads a string of `length` letters, with spaces only if it has a line to itself.
  std::vector<std::int64_t> letters(const Message& name, VariableIndex length,
                                    const Alphabet& alphabet, bool alone);

  /// The flaw of a rule that is stated at `place`.
  static Flaw breach(std::size_t offset, const Message& rule, const std::string& place);

 private:
  const Description& description_;
};

void read_grid(const Grid& grid, Reading& reading);
void read_graph(const Graph& graph, Reading& reading);

}  // namespace grader::input
