#pragma once

#include "support/base/files.hpp"

namespace grader::server {

/// Where a server keeps its data. Only the database matters: the rest is made again from it.
class DataFolder {
 public:
  explicit DataFolder(const fs::path& folder) : folder_(resolve(folder)) {}

  const fs::path& path() const { return folder_; }
  fs::path database() const { return folder_ / "grader.db"; }
  fs::path versions() const { return folder_ / "grader.versions"; }
  fs::path temporary() const { return folder_ / "grader.tmp"; }

  /// Makes it, closed to other users, if it is not there. Throws InputError.
  void create() const;

  /// Throws InputError unless it has a database.
  void require() const;

  /// Records that its course is in that PostgreSQL database.
  void note_database(const std::string& name) const;

  /// Throws InputError if that is so, and it has no database of its own.
  void require_none_elsewhere() const;

  /// Keeps other servers out for as long as the result lives, and removes what an earlier one left
  /// half done. Throws InputError if one is running.
  Fd occupy() const;

  /// Occupies this folder or, if that is taken, the first free one of `2`, `3` and so on within it.
  std::pair<DataFolder, Fd> occupy_any() const;

  /// Whether its disk, or that of temporary files, is so full that a judge error may be its fault.
  bool lacks_room() const;

 private:
  fs::path signpost() const { return folder_ / "grader.elsewhere"; }
  bool try_locking(const Fd& folder) const;
  void clear_up() const;

  fs::path folder_;
};

/// A server's folder among the machine's temporary files, where sandboxes can reach. The data
/// folder links to it, so that the next server can remove it if this one is killed.
class SandboxVisibleFolder {
 public:
  /// `data` must be occupied. Throws InputError.
  explicit SandboxVisibleFolder(const DataFolder& data);
  SandboxVisibleFolder(const SandboxVisibleFolder&) = delete;
  SandboxVisibleFolder& operator=(const SandboxVisibleFolder&) = delete;
  ~SandboxVisibleFolder() { remove(); }

  const fs::path& path() const { return path_; }

 private:
  void remove() const;

  fs::path link_;
  fs::path path_;
  Fd lock_;  ///< keeps systemd from clearing it out as old
};

/// A new folder beneath `place`, which goes with this object.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& place);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace grader::server
