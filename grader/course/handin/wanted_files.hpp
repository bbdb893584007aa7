#pragma once

// Answers to the problems that name their files in `submit`.

#include "course/handin/answers.hpp"

namespace grader {

/// Why a file is set aside that no such problem names.
Message not_asked_for();

/// Adds those answers to `handin`, and lists the files that those problems leave over. Returns all
/// the files that it has dealt with. The others are still to be sorted.
std::set<const Item*> take_wanted_files(const std::vector<HandedFile*>& files,
                                        const SortingRules& rules, Handin& handin);

}  // namespace grader
