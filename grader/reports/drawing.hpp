#pragma once

#include "problems/input/shrinking/picture.hpp"

namespace grader {

/// Lines for a terminal, with a blank one between pictures.
Strings to_lines(const std::vector<input::Picture>& pictures, Locale locale);

/// One image, with the pictures side by side. It needs nothing from outside, and has a background
/// of its own.
std::string to_svg(const std::vector<input::Picture>& pictures, Locale locale);

/// A depth-first forest over a graph, by which both kinds of drawing are laid out.
struct Forest {
  struct Branch {
    std::size_t vertex = 0;
    const input::GraphPicture::Edge* edge = nullptr;  ///< that leads to it; null for a root
    bool again = false;  ///< the vertex is drawn elsewhere, so this edge closes a cycle
    std::vector<Branch> children{};
  };

  std::vector<Branch> roots;
  bool has_cycles = false;

  explicit Forest(const input::GraphPicture& graph);
};

}  // namespace grader
