#pragma once

#include <map>
#include <set>

#include "problems/input/parsing/series_table.hpp"
#include "support/config/document.hpp"

namespace grader::input {

/// Collects a description's variables, requirements and constraints while it is being read, and
/// knows which names are in scope. Mistakes throw InputError, naming file and line.
class Declarations {
 public:
  /// `narrower` maps names to ranges that apply as well, or is null.
  Declarations(Description& description, const Node* narrower)
      : description_(description), narrower_(narrower) {}

  bool arguments() const { return description_.arguments; }
  const Variable& operator[](VariableIndex slot) const { return description_.variables[slot]; }
  Variable& operator[](VariableIndex slot) { return description_.variables[slot]; }

  SeriesTable series;

  /// The variable of a name such as `n` or `len(s)`. Its InputError has no place.
  Expression named(const std::string& name) const;

  Expression expression(const Node& node, std::string_view text) const;
  Expression value_of(VariableIndex slot) const;
  Interval outer_bounds(const Expression& expression) const;

  /// From `1..n` or one expression. `key` is the name by which a subtask can narrow it.
  VariableIndex number(const Node& range, const Node* decimals, const Message& name,
                       Variable::Role role, const std::string& key = "");

  /// As `number`, or from `{n: 1..50}`, which names it.
  VariableIndex size(const Node& node, const Message& name, const std::string& key = "");

  /// As `number`, or from `3..` or `..10`.
  VariableIndex measure(const Node& range, const Message& name);

  /// Applies the subtask's range for `key`, if it has one.
  void narrow(Variable& variable, const std::string& key);

  VariableIndex add(Variable variable);

  /// A variable that is only ever worked out from others.
  Expression derive(const Node& where, const std::string& name, Expression low, Expression high,
                    int decimals = 0);

  SeriesIndex add(Series values);

  /// Makes lists of the series from `first` on, which the rounds of a repeat have read.
  std::vector<Repeat::Column> collect(SeriesIndex first, VariableIndex count);

  /// How often the present element can occur for each time that a series is read.
  Expression rounds_since(const Series& values) const;

  void mark_as_size(const Expression& expression);

  /// Marks `all` of its variables, or else those that make it smaller as they grow.
  void mark_as_traded(const Expression& expression, bool all);

  /// Lets later expressions refer to `slot`.
  void bind(const Node& where, const std::string& name, VariableIndex slot);
  bool knows(const std::string& name) const { return names_.contains(name); }

  /// Records that `left` must not exceed `right`, wherever the present element occurs at all.
  void require(const Node& where, Expression left, Expression right, const Message& rule);

  void state(const Message& constraint) { description_.constraints.push_back(constraint); }
  std::vector<Message>& constraints() { return description_.constraints; }
  void state_range(VariableIndex slot);

  /// Names that are bound during `read` end with it. With `count`, what is required there holds
  /// only if that is positive.
  void within(std::optional<VariableIndex> count, const std::function<void()>& read);

  /// Completes the description. Refuses a narrower range that matched nothing.
  void finish();

 private:
  Variable range_of(const Node& node, Variable variable) const;
  /// Notes how a new variable's upper bound ties it to the earlier ones.
  void advise_generator(Variable& variable);

  Description& description_;
  const Node* narrower_;
  std::set<std::string> keys_;
  std::map<std::string, VariableIndex> names_;
  std::vector<VariableIndex> guards_;
};

/// `true`, `false`, `yes` or `no`.
bool flag(const Node& map, const std::string& key, bool otherwise = false);

Alphabet alphabet_at(const Node& map, const std::string& key);

}  // namespace grader::input
