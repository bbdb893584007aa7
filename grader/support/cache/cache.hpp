#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/base/files.hpp"
#include "support/base/log.hpp"

namespace grader {

/// Values on disk, keyed by a hash of all that they were made from. Safe for concurrent threads and
/// processes, and safe to delete at any time. Trouble with the cache is never an error: a damaged
/// entry is a miss, and an entry that cannot be stored is made again next time. Both are logged.
class Cache {
 public:
  struct Contents {
    std::int64_t entries = 0;
    Bytes size;
  };

  Cache(fs::path folder, Bytes capacity, const Log& log);

  const fs::path& folder() const { return folder_; }
  Bytes capacity() const { return capacity_; }

  /// A sealed copy in memory, checked against the checksum that it was stored with.
  std::optional<Blob> find(const std::string& key) const;

  /// A cheap guess at whether `find` would succeed.
  bool has(const std::string& key) const { return is_file(entries_ / key); }

  /// Stores `value`, then drops the least recently used entries if the cache is over capacity.
  /// Returns why that failed, if it did.
  std::optional<Message> store(const std::string& key, const Blob& value) const;

  /// The value for `key`, made by `make` if it is not stored.
  template <typename Make>
  Blob find_or_make(const std::string& key, const Make& make) const {
    if (auto found = find(key)) return *found;
    Blob made = make();
    store(key, made);
    return made;
  }

  /// For a value too large to copy and check on each use: its own file, open for reading, which
  /// everyone may read and nobody may write. It is checked only if it has been touched since.
  std::optional<Blob> find_large(const std::string& key) const;
  std::optional<Message> store_large(const std::string& key, const Blob& value) const;

  void remove(const std::string& key) const;

  /// From now on, storing does not make the folder again if it has gone.
  void stay_removed() { makes_folder_ = false; }

  Contents contents() const;

  /// Removes every entry, and nothing else. Throws InputError if one cannot be removed.
  void clear() const;

 private:
  struct Entry {
    fs::path path;
    Bytes size;
    std::int64_t last_used = 0;
  };

  std::optional<Message> write(const std::string& key, Bytes size,
                               const std::function<bool(int)>& fill) const;
  void discard_damaged(const std::string& key) const;
  std::vector<Entry> entries() const;
  void account_for(Bytes added) const;
  Bytes trim() const;

  fs::path folder_;
  fs::path entries_;
  Bytes capacity_;
  const Log& log_;
  bool makes_folder_ = true;
};

}  // namespace grader
