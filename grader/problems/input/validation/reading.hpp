#pragma once

#include <set>

#include "problems/input/validation/datum.hpp"
#include "problems/input/validation/parts.hpp"

namespace grader::input {

class Reading;

/// Is told of the rules that it can mend, which are then no flaws. The text that is being read
/// stays as it is, but the data follow the changes.
class Mender {
 public:
  virtual ~Mender() = default;

  virtual void meet(const Walk& condition, Reading& reading) = 0;

  /// Makes the values sorted or distinct, if the array asks for that.
  virtual void arrange(const Array& array, Datum& values) = 0;

  /// Its values have been changed.
  virtual void rewrite(const Datum& datum) = 0;

  /// The `i`th place is to get the text of the `order[i]`th.
  virtual void reorder(const std::vector<Excerpt>& places,
                       const std::vector<std::size_t>& order) = 0;
};

/// The state of one validation. A broken rule throws Flaw.
class Reading {
 public:
  Reading(const Description& description, std::string_view text)
      : scanner(text, description.arguments),
        scope(description.outer_bounds()),
        reached(2 * scope.size()),
        data(description.watched.size()),
        description_(description) {}

  Scanner scanner;
  Scope scope;
  std::vector<bool> reached;  ///< the low end and then the high end of each variable
  Parts* parts = nullptr;     ///< where what is read is kept, if it is
  Data data;
  Mender* mender = nullptr;
  int open_choices = 0;

  bool watches(SeriesIndex series) const { return !data.empty() && description_.watched[series]; }

  /// What has been read from `start` on, without the separators around it.
  Excerpt excerpt_since(std::size_t start) const;

  /// Of values of a variable that were just read from `start` on.
  Datum numbers_since(std::size_t start, VariableIndex slot, Span span,
                      std::vector<std::int64_t> values) const;

  /// Of the number that was just read.
  Datum last_number(VariableIndex slot, Span span, std::int64_t value) const;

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

/// Reads the whole text, and returns its first flaw.
std::optional<Flaw> read_all(const Description& description, Reading& reading);

void check_condition(const Requirement& condition, Reading& reading);
void read_grid(const Grid& grid, Reading& reading);
void read_graph(const Graph& graph, Reading& reading);

}  // namespace grader::input
