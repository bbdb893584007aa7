#pragma once

#include "problems/input/generation/printer.hpp"
#include "problems/input/validation/parts.hpp"

namespace grader::input {

/// Writes the elements of an input, whether they were generated or taken from another input.
struct Writer {
  const Description& description;
  Printer& printer;

  /// `write_field` is called with each field.
  void line(const Line& line, const std::function<void(const Field&)>& write_field) const;

  void word(const Word& word, const std::string& chosen) const;
  void array(const Array& array, const std::vector<std::int64_t>& values) const;
  void table(const Grid& grid, const Table& table) const;

  /// `order` is that of the lines that vertices have.
  void graph(const Graph& graph, std::int64_t vertices, const std::vector<WrittenEdge>& edges,
             const std::vector<std::int64_t>& order) const;

  /// `write_rounds` is called once.
  void repeat(const Repeat& repeat, const std::function<void()>& write_rounds) const;
};

}  // namespace grader::input
