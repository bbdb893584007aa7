#pragma once

#include <span>

#include "problems/inference/constraints/layout.hpp"

namespace grader::constraints {

struct SampleLine {
  std::string_view text;
  std::size_t width = 0;  ///< its number of words
  bool is_numeric = true;
  bool is_spaced_evenly = true;
};

std::vector<SampleLine> sample_lines(std::string_view input);

/// A place in a sample, with the numbers that the case has had so far.
struct Cursor {
  std::span<const SampleLine> rest;
  std::vector<std::int64_t> fields{};  ///< negative for one that is no count

  /// Negative if the field is no count.
  std::int64_t value(const Announced& size) const;
  bool fits(Piece& piece, const SampleLine& line) const;

  /// Passes the piece's lines, if they fit.
  bool advance(Piece& piece);
};

/// The lines of the cases, without the one that counts or ends them. Empty if that is missing.
std::optional<Cursor> start_of_cases(const Layout& layout, std::span<const SampleLine> lines);

/// As `walk`.
std::optional<std::size_t> walk_lines(Layout& layout, std::span<const SampleLine> lines,
                                      const PieceVisitor& visit);

}  // namespace grader::constraints
