#pragma once

#include "problems/testset/samples.hpp"
#include "server/store/problems.hpp"
#include "server/versions/needs.hpp"

namespace grader::server {

/// A version of a problem, laid out on disk and read.
struct LoadedVersion {
  std::string digest;
  fs::path root;
  Problem problem;
  Config config;
  std::vector<SampleView> samples;
  Strings languages{};        ///< the ids of those that it takes, installed or not
  Toolchains for_verdicts{};  ///< that its own programs need
  Toolchains for_explanations{};
};

/// What people call a version.
inline std::string short_version(const std::string& digest) {
  return digest.substr(0, 8);
}

std::string pack_samples(const std::vector<SampleView>& samples);

struct VersionSource {
  std::function<ProblemVersion(const std::string& digest)> describe;
  std::function<void(const std::string& digest, const Sink&)> copy_file;
};

/// Lays versions out in a folder. Safe to share between threads.
class VersionCache {
 public:
  /// `config_of` takes a set's folder.
  VersionCache(fs::path folder, fs::path temporary, VersionSource source,
               std::function<Config(const fs::path&)> config_of);

  /// Its files are checked against their digests each time that it is read, and replaced if they
  /// differ. It is not read again while someone holds it. Throws Error.
  std::shared_ptr<const LoadedVersion> open(const std::string& digest);

  /// As `open`, but always anew, and for the caller alone.
  LoadedVersion read(const std::string& digest);

  /// Removes the folders of the versions that it does not want.
  void sweep(const std::function<bool(const std::string& digest)>& is_wanted) const;

 private:
  void lay_out(const ProblemVersion& version, const fs::path& root);

  fs::path folder_;
  fs::path temporary_;
  VersionSource source_;
  std::function<Config(const fs::path&)> config_of_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const LoadedVersion>> open_;
};

}  // namespace grader::server
