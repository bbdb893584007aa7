#pragma once

// How the lines of a program's samples hang together: which number announces how many values or
// lines, and what repeats. It is found from the samples alone.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "support/base/text.hpp"

namespace grader::constraints {

/// A size that an earlier number gives, such as `n - 1` or `2 * n`.
struct Announced {
  std::size_t field = 0;  ///< among the values of the single lines of this case
  int times = 1;
  int plus = 0;

  bool operator==(const Announced&) const = default;
};

/// One line, or a run of lines of one form.
struct Piece {
  enum class Form {
    fields,    ///< `width` values
    array,     ///< `length` values, or any number
    counted,   ///< a number, and that many values
    letters,   ///< one word of `length` characters
    phrase,    ///< any text
    variants,  ///< a keyword, which says how many values follow
  };

  Form form = Form::fields;
  std::size_t width = 0;
  std::optional<Announced> length{};
  bool is_numeric = true;
  bool is_run = false;
  std::optional<Announced> count{};  ///< a run without it goes on to the end
  std::map<std::string, std::size_t, std::less<>> variants{};

  bool operator==(const Piece&) const = default;
};

struct Layout {
  /// What says how often the pieces come.
  enum class Loop { once, first_line, last_line, end_of_input };

  Loop loop = Loop::once;
  std::vector<Piece> pieces{};
  std::string last_line{};
  int cost = 0;  ///< higher if it explains less, or rests on a coincidence
};

/// The layouts that fit the smallest inputs, cheapest first. The search is bounded.
std::vector<Layout> find_layouts(const Strings& inputs);

/// Gets a piece's position, and its lines in one case.
using PieceVisitor = std::function<void(std::size_t, const std::vector<std::string_view>&)>;

/// The number of cases, or nothing if the input does not fit. It adds the variants that it meets.
std::optional<std::size_t> walk(Layout& layout, std::string_view input, const PieceVisitor& visit);

/// The pieces of a line between single spaces.
std::vector<std::string_view> words_of(std::string_view line);

}  // namespace grader::constraints
