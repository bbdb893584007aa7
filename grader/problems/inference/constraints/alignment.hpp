#pragma once

#include "problems/inference/constraints/announcements.hpp"
#include "problems/inference/constraints/layout.hpp"

namespace grader::constraints {

/// Which announcement speaks of which piece.
struct Alignment {
  const Announcement* cases = nullptr;        ///< of the line that counts them
  std::vector<const Announcement*> pieces{};  ///< null for one that has none
  int agreement = 0;                          ///< in the units of a layout's cost
};

Alignment align(const Layout& layout, std::span<const Announcement> announcements);

/// An entry for each of so many values on a line. They are blank unless they match one to one.
std::vector<Announcement::Entry> entries_for(const Announcement* announcement, std::size_t count);

}  // namespace grader::constraints
