#pragma once

#include "judging/judge/diagnosis.hpp"
#include "judging/repair/alignment.hpp"
#include "languages/submission.hpp"

namespace grader::repair {

/// The most edits in a fix, and the most places that it changes.
constexpr std::size_t most_edits = 3;

/// With their line ends.
Pieces lines_of(std::string_view text);

std::string joined(const Pieces& pieces, std::size_t begin, std::size_t end);

/// Each changed line or, if that makes too many, each run of them.
std::vector<Difference> changed_places(const Pieces& before, const Pieces& after);

/// The lines of `before` that change. For added lines, it is the line that they follow.
std::vector<int> changed_lines(std::string_view before, std::string_view after);

/// The edits and the diff that take the file to `text`.
Fix fix_for(const SourceFile& file, const std::string& text);

}  // namespace grader::repair
