#pragma once

// What there is to draw of an input. How it is drawn is a report's business.

#include "problems/input/description/description.hpp"
#include "support/base/record_names.hpp"

namespace grader::input {

struct GridPicture {
  struct Cell {
    enum class Kind { open, solid, marked };

    Kind kind = Kind::open;
    std::string mark{};  ///< one character
  };

  Message name;
  std::vector<std::vector<Cell>> rows;
};

inline NameTable<GridPicture::Cell::Kind> name_table(GridPicture::Cell::Kind) {
  using enum GridPicture::Cell::Kind;
  return {{open, "open"}, {solid, "solid"}, {marked, "marked"}};
}

struct GraphPicture {
  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string weight;  ///< empty if there are none
  };

  std::size_t vertices = 0;
  int first = 1;  ///< the number of the first vertex
  bool directed = false;
  std::size_t root = 0;
  std::vector<Edge> edges{};
};

using Picture = std::variant<GridPicture, GraphPicture>;

/// Of the first few grids of kinds, graphs and trees in a valid input, if they are small enough to
/// take in.
std::vector<Picture> pictures_of(const Description& description, std::string_view text);

}  // namespace grader::input
