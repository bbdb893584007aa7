#pragma once

#include "problems/inference/probing/draft.hpp"
#include "problems/inference/probing/explore.hpp"

namespace grader::probing {

/// A number that came up in a trace, after `position` reads.
struct Sighting {
  std::size_t trace = 0;
  std::size_t position = 0;
  Wide value = 0;
};

using Sightings = std::vector<Sighting>;

/// The lines, loops and choices of an input, as yet without names and bounds.
struct Folding {
  Draft draft;
  std::map<std::size_t, Sightings> rounds;  ///< for each repeat, wherever it started
  std::map<std::size_t, Sightings> items;   ///< for each array
};

/// Takes a site that comes again within a line for an array, and a line that comes again for a
/// repeat. Tells each read its field. Throws Stuck.
Folding fold(Exploration& exploration);

}  // namespace grader::probing
