#pragma once

#include "problems/inference/constraints/tokens.hpp"

namespace grader::constraints {

/// What a statement says of one line, or of a run of lines: "each of the next m lines contains two
/// integers u and v".
struct Announcement {
  struct Entry {
    std::string name{};
    Strings gloss{};
    bool is_text = false;
  };

  std::size_t sentence = 0;
  std::size_t token = 0;
  bool is_run = false;
  std::string lines{};  ///< the name or the number that counts them
  std::string items{};  ///< the name that counts the values on a line
  std::vector<Entry> entries{};

  std::vector<Entry> named() const;
};

/// From prose, or from a block that draws the format, as in `A_1 A_2 ... A_N`.
std::vector<Announcement> read_announcements(Sentences sentences);

}  // namespace grader::constraints
