#pragma once

#include "authoring/test_suite.hpp"
#include "support/archive/archive.hpp"

namespace grader {

struct ExportedPackage {
  std::vector<ZipEntry> files;
  std::vector<Message> warnings;  ///< of what it lacks
};

/// The problem as an ICPC package of the 2025-09 format, or as it is if it is an ICPC package
/// already. Throws InputError if a test is invalid, or if the package would give other verdicts.
ExportedPackage icpc_package_of(const Problem& problem, Workshop& workshop,
                                const fs::path& templates, const Work& work);

/// Its id in lower case and without punctuation, which the format does not allow in a name.
std::string icpc_short_name(const Problem& problem);

/// Throws InputError if `folder` holds tests or programs that would be read along with `files`.
void refuse_leftovers(const fs::path& folder, const std::vector<ZipEntry>& files);

/// An ICPC package needs no translating.
inline bool is_exported_as_copy(const Problem& problem) {
  return problem.format == Format::icpc;
}

}  // namespace grader
