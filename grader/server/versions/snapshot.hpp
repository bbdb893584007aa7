#pragma once

// A version's files are a small problem set of their own:
//
//   problems/ID/               the problem, or problem/ID/ if it belongs to no set
//   reference/, generators/    those of the set's programs that it uses, and the headers
//   bundled/generators/        likewise, of the grader's own
//   config.yaml, testlib.h     the set's limits and languages, and its testlib, if it has any

#include "problems/formats/shelf.hpp"
#include "server/store/problems.hpp"

namespace grader::server {

struct VersionFiles {
  ProblemVersion version;
  std::map<std::string, fs::path> files;  ///< where each of its digests was found
  std::string own_files{};  ///< a digest without the settings and headers that the set shares
};

/// `settings` is the config.yaml that applies to it. `scratch` gets a file that must last as long
/// as the result. Throws InputError.
VersionFiles snapshot_of(const FoundProblem& found, const std::optional<fs::path>& settings,
                         const Config& config, const fs::path& scratch);

/// The name of the version that has those.
std::string digest_of(const Manifest& files);

/// The part of a config.yaml that changes judging, so that no other edit makes a new version.
std::string judging_settings(const fs::path& file);

/// Its solutions, checkers, validators and generators; one may come up many times.
std::vector<const Tool*> tools_of(const Problem& problem);

/// From a folder that holds a version's files. Throws InputError.
Problem read_snapshot(const fs::path& root, const std::string& id);

}  // namespace grader::server
