#include "problems/input/description/rules_json.hpp"

#include <algorithm>

namespace grader::input {
namespace {

// Written by hand, since JSON libraries have no numbers of 128 bits.

std::string json_text(std::string_view text) {
  std::string written = "\"";
  for (const char c : text) {
    const bool is_special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    written += is_special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return written + '"';
}

template <typename Item, typename Write>
std::string json_list(const std::vector<Item>& items, Write write, const char* between = ", ") {
  Strings parts;
  parts.reserve(items.size());
  for (const Item& item : items) parts.push_back(write(item));
  return "[" + join(parts, between) + "]";
}

template <typename Whole>
std::string or_null(const std::optional<Whole>& number) {
  return number ? std::to_string(*number) : "null";
}

std::string letters_of(const Alphabet& alphabet) {
  return json_text(text_of(alphabet.letters));
}

std::string json_numbers(const std::vector<std::size_t>& numbers) {
  return json_list(numbers, [](std::size_t number) { return std::to_string(number); });
}

std::string symbols_of(const Grammar* grammar) {
  const auto write = [](const Grammar::Symbol& symbol) {
    const Strings kinds{"letter", "sequence", "choice", "repeat", "rule"};
    return fmt::format(
        R"({{"kind": "{}", "parts": {}, "alphabet": {}, "fewest": {}, "most": {}, "empty": {}}})",
        kinds[static_cast<std::size_t>(symbol.kind)], json_numbers(symbol.parts),
        json_text(text_of(symbol.letters)), symbol.fewest,
        symbol.most == Lengths::endless ? "null" : std::to_string(symbol.most),
        symbol.lengths.least == 0);
  };
  if (grammar == nullptr) return "null";
  return fmt::format(R"({{"symbols": {}}})", json_list(grammar->symbols(), write));
}

std::string formula(const Expression& expression) {
  if (expression.kind == Expression::Kind::number) return fmt::format("{}", expression.number);
  if (expression.kind == Expression::Kind::variable)
    return fmt::format(R"(["variable", {}])", expression.slot);
  using enum Expression::Kind;
  const std::map<Expression::Kind, const char*> signs{
      {add, "+"},       {subtract, "-"},   {multiply, "*"},  {divide, expression.real ? "/" : "//"},
      {remainder, "%"}, {power, "^"},      {least, "min"},   {greatest, "max"},
      {gcd, "gcd"},     {absolute, "abs"}, {prime, "prime"}, {negation, "not"},
      {less, "<"},      {at_most, "<="},   {greater, ">"},   {at_least, ">="},
      {equal, "=="},    {unequal, "!="},   {both, "min"},    {either, "max"}};
  return fmt::format("[{}, {}, {}]", json_text(signs.at(expression.kind)),
                     formula(expression.operands[0]), formula(expression.operands[1]));
}

std::string walk_of(const Walk& walk) {
  const auto step_of = [](const Step& step) {
    return fmt::format(
        R"({{"kind": "{}", "slot": {}, "series": {}, "subscripts": {}, "walks": {}}})",
        enum_name(step.kind), step.slot, step.series, json_list(step.subscripts, formula),
        json_list(step.walks, walk_of));
  };
  const auto carry_of = [](const Walk::Carry& carry) {
    return fmt::format("[{}, {}]", carry.slot, formula(carry.next));
  };
  return fmt::format(R"({{"steps": {}, "terms": {}, "carries": {}}})",
                     json_list(walk.steps, step_of), json_list(walk.terms, formula),
                     json_list(walk.carries, carry_of));
}

struct RuleWriter {
  static std::string block(const Block& elements) {
    const auto write = [](const Element& each) { return std::visit(RuleWriter{}, each.form); };
    return json_list(elements, write, ",\n  ");
  }

  std::string operator()(const Number& number) const {
    return fmt::format(R"({{"kind": "number", "value": {}, "series": {}}})", number.value,
                       number.series);
  }

  std::string operator()(const Word& word) const {
    return fmt::format(R"({{"kind": "word", "name": {}, "choices": {}, "bare": {}, )"
                       R"("numeric": {}, "series": {}}})",
                       json_text(word.name.en), json_list(word.choices, json_text),
                       std::all_of(word.choices.begin(), word.choices.end(), is_bare),
                       word.is_numeric(), word.series);
  }

  std::string operator()(const Text& text) const {
    return fmt::format(
        R"({{"kind": "text", "name": {}, "length": {}, "alphabet": {}, "starts": {}, )"
        R"("grammar": {}, "series": {}}})",
        json_text(text.name.en), text.length, letters_of(text.alphabet),
        text.first ? letters_of(*text.first) : "null", symbols_of(text.grammar.get()), text.series);
  }

  std::string operator()(const Array& array) const {
    return fmt::format(R"({{"kind": "array", "length": {}, "values": {}, "order": {}, )"
                       R"("distinct": {}, "column": {}, "series": {}}})",
                       array.length, array.values, json_text(enum_name(array.order)),
                       array.distinct, array.column, array.series);
  }

  std::string operator()(const Line& line) const {
    const auto write = [](const Field& field) { return std::visit(RuleWriter{}, field); };
    return fmt::format(R"({{"kind": "line", "fields": {}}})", json_list(line.fields, write));
  }

  static std::string route_of(const Grid::Route& route) {
    const auto end_of = [](const Grid::End& end) {
      return fmt::format(R"({{"marker": {}, "bottom": {}, "right": {}}})", or_null(end.marker),
                         end.bottom, end.right);
    };
    return fmt::format(R"({{"from": {}, "to": {}, "through": {}}})", end_of(route.from),
                       end_of(route.to),
                       json_list(route.through, [](auto cell) { return std::to_string(cell); }));
  }

  std::string operator()(const Grid& grid) const {
    const auto count_of = [](const Grid::Count& count) {
      return fmt::format("[{}, {}]", count.cell, count.count);
    };
    const std::string regions =
        grid.regions ? fmt::format(R"({{"cell": {}, "size": {}, "count": {}}})", grid.regions->cell,
                                   grid.regions->size, grid.regions->count)
                     : "null";
    return fmt::format(
        R"({{"kind": "grid", "name": {}, "rows": {}, "cols": {}, "values": {}, "alphabet": {}, )"
        R"("spaced": {}, "counts": {}, "route": {}, "regions": {}, "series": {}}})",
        json_text(grid.name.en), grid.rows, grid.cols, or_null(grid.values),
        letters_of(grid.alphabet), grid.spaced, json_list(grid.counts, count_of),
        grid.route ? route_of(*grid.route) : "null", regions, grid.series);
  }

  std::string operator()(const Graph& graph) const {
    return fmt::format(
        R"({{"kind": "graph", "vertices": {}, "edges": {}, "weights": {}, "format": {}, )"
        R"("connection": {}, "first": {}, "mark": {}, "tree": {}, "directed": {}, )"
        R"("acyclic": {}, "loops": {}, "repeats": {}, "roots": {}, "rising": {}, "sorted": {}, )"
        R"("distinct": {}, "column": {}, "labelled": {}, "letter": {}, "none": {}, "cells": {}, )"
        R"("series": {}}})",
        graph.vertices, graph.edges, json_numbers(graph.all_weights()),
        json_text(enum_name(graph.format)), json_text(enum_name(graph.connection)), graph.first,
        graph.mark ? json_text(graph.spell_mark()) : "null", graph.tree, graph.directed,
        graph.acyclic, graph.loops, graph.repeats, or_null(graph.roots), graph.rising, graph.sorted,
        graph.distinct, graph.column, graph.labelled, int{graph.letter}, graph.none,
        json_text(text_of(graph.cells)), graph.series);
  }

  std::string operator()(const Requirement& requirement) const {
    return fmt::format(R"({{"kind": "require", "name": {}, "excess": {}, "walk": {}}})",
                       json_text(requirement.rule.en), formula(requirement.excess),
                       requirement.on_lists ? walk_of(*requirement.walk) : "null");
  }

  std::string operator()(const Repeat& repeat) const {
    const auto total_of = [](const Repeat::Total& total) {
      return fmt::format("[{}, {}]", formula(total.term), total.sum);
    };
    const auto key_of = [](Repeat::SortKey key) {
      return fmt::format("[{}, {}]", key.series, key.descending);
    };
    const auto column_of = [](Repeat::Column column) {
      return json_numbers({column.inner, column.outer});
    };
    return fmt::format(
        R"({{"kind": "repeat", "count": {}, "totals": {}, "until": {}, "distinct": {}, )"
        R"("closing": {}, "index": {}, "sorted": {}, "columns": {}, "conditions": {}, "body": {}}})",
        repeat.count, json_list(repeat.totals, total_of),
        repeat.until ? json_text(*repeat.until) : "null", repeat.distinct,
        symbols_of(repeat.closing.get()), or_null(repeat.index), json_list(repeat.sorted, key_of),
        json_list(repeat.columns, column_of), json_list(repeat.conditions, RuleWriter{}),
        block(repeat.body));
  }

  std::string operator()(const Choice& choice) const {
    return fmt::format(R"({{"kind": "one_of", "options": {}, "series": {}}})",
                       json_list(choice.options, block),
                       json_numbers({choice.first_series, choice.end_series}));
  }

  std::string operator()(const Variable& variable) const {
    return fmt::format(
        R"({{"name": {}, "low": {}, "high": {}, "decimals": {}, "fixed": {}, "size": {}}})",
        json_text(variable.name.en), formula(variable.low), formula(variable.high),
        variable.decimals, variable.fixed, variable.role == Variable::Role::size);
  }
};

}  // namespace

std::string rules_json(const std::map<std::string, const Description*>& descriptions) {
  Strings parts;
  for (const auto& [name, description] : descriptions) {
    parts.push_back(fmt::format(
        "{}: {{\n \"arguments\": {},\n \"watched\": {},\n \"variables\": {},\n \"elements\": {}}}",
        json_text(name), description->arguments,
        json_list(description->watched, [](bool each) { return each ? "1" : "0"; }),
        json_list(description->variables, RuleWriter{}, ",\n  "),
        RuleWriter::block(description->elements)));
  }
  return "{" + join(parts, ",\n") + "}\n";
}

}  // namespace grader::input
