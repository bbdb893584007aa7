#pragma once

// Reads archives without putting any of their names on disk.

#include "support/base/files.hpp"

namespace grader {

/// How much may be unpacked. An archive and those inside it can draw on one.
struct Quota {
  Bytes most_bytes;
  std::int64_t most_entries = 0;
  Bytes bytes{};
  std::int64_t entries = 0;
  bool takes_links = false;  ///< symbolic ones
};

struct ArchiveEntry {
  std::string path;  ///< relative, in composed UTF-8, with `/`
  bool is_folder = false;
  Bytes size;
  std::int64_t modified = 0;  ///< in seconds since 1970

  /// Passes on its content. Throws InputError if that is damaged, which need not end the reading.
  std::function<void(const Sink&)> extract;

  std::string link{};  ///< where it leads, unchecked, if it is a symbolic link
};

/// The length of its ending, such as `.zip` or `.tar.gz`. 0 if it is not an archive's name.
std::size_t archive_ending(std::string_view name);

/// Entries that are neither checked nor visited, and that draw on a quota of their own.
struct Skipping {
  std::function<bool(const std::string& path)> skips;  ///< the path has `/`, and is not decoded
  Quota& quota;
};

/// Visits each entry of a zip, tar or 7z archive. Throws InputError, with no name for the archive,
/// if it is damaged or encrypted, passes the quota, or holds a path that leads outside or a link
/// that the quota does not take. `encoding` is for its names.
void read_archive(const Blob& file, Quota& quota, const Encoding& encoding,
                  const std::function<void(const ArchiveEntry&)>& visit,
                  const Skipping* skipping = nullptr);

struct ZipEntry {
  std::string path;
  std::string content;
  bool executable = false;
};

/// The same bytes for the same entries.
std::string make_zip(const std::vector<ZipEntry>& entries);

}  // namespace grader
