#pragma once

// Finding the problem that a learner's source solves, from what lies around it.

#include "problems/formats/catalog.hpp"

namespace grader {

struct LocatedProblem {
  FoundProblem found;
  std::string name;  ///< by which a command can find it again
  Message clue{};    ///< what told it, unless the user did
};

/// `source` is a file or a submission's folder. Throws InputError, which says what is missing.
LocatedProblem locate_problem(const fs::path& source, const Catalog& catalog);

/// Likewise, but only among the problems of the catalog.
LocatedProblem locate_known_problem(const fs::path& source, const Catalog& catalog);

/// As Catalog::find, but the name may also be the path of a statement. If it is a number or a link,
/// what lies around the submitted `source` may tell its site and supply its samples.
LocatedProblem locate_named_problem(const std::string& name, const std::optional<fs::path>& source,
                                    const Catalog& catalog);

/// Whether it is a file with a language's extension. Only an unusual one needs the settings.
bool is_source_file(const fs::path& path, const std::function<Config()>& settings);

}  // namespace grader
