#pragma once

#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

Line parse_line(const Node& node, Declarations& declared);

/// `stated` takes the place of the condition's own text in constraints and messages.
Requirement parse_condition(const Node& node, const std::string& text, Declarations& declared,
                            const std::optional<Message>& stated = std::nullopt);

/// Reads the names under a repeat's `sorted`, while its rounds' series, which start with `first`,
/// are in scope.
std::vector<Repeat::SortKey> parse_sort_keys(const Node& node, SeriesIndex first,
                                             Declarations& declared);

/// Reads the names under a repeat's `distinct`, once they are lists.
std::vector<Requirement> parse_distinct_columns(const Node& node, const Repeat& repeat,
                                                Declarations& declared);

// `name` may be empty. `alone` says that nothing else shares the line.

Array parse_array(const Node& node, const std::string& name, bool alone, Declarations& declared);
Text parse_text(const Node& node, const std::string& name, bool alone, Declarations& declared);
Text parse_patterned(const Node& node, const std::string& name, bool spaces,
                     Declarations& declared);

/// Reads the key `length`, and lets later expressions use it as `len(name)`.
VariableIndex length_of(const Node& node, const std::string& name, const Message& unnamed,
                        Declarations& declared);

/// Reads the value of `until`, and returns its constraint.
Message parse_closing(const Node& node, Repeat& repeat);

}  // namespace grader::input
