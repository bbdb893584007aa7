#pragma once

// Which of a student's files for one problem make one attempt.

#include "course/handin/file_claims.hpp"

namespace grader {

/// The files of one attempt. The first is the one that makes it an attempt of its own.
using FileSet = std::vector<const FileClaim*>;

/// Each file for the problem's first entry is an attempt, with the nearest file for each other
/// entry that did not come later. A later file for another entry is an attempt too. The `shared`
/// files, which another problem may have as well, only complete an attempt.
std::vector<FileSet> file_sets_of(const std::vector<FileClaim>& claims, const Problem& problem,
                                  const std::set<const HandedFile*>& shared, const Placer& placer);

}  // namespace grader
