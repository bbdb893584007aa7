#pragma once

#include <map>
#include <optional>
#include <set>

#include "support/archive/archive.hpp"
#include "support/base/text.hpp"
#include "support/config/config.hpp"

namespace grader {

/// A file among the submissions, or a folder that is empty or was not entered.
struct Item {
  std::string path;  ///< in composed UTF-8 on one line; it passes through archives as if folders
  bool is_folder = false;
  std::optional<Message> fault{};  ///< why it cannot be read
  Bytes size{};
  std::int64_t modified = 0;
  std::string on_disk{};
  std::int64_t offset = -1;  ///< among the unpacked files
  bool is_misnamed = false;  ///< its name is in an unknown encoding, so it may be anyone's work

  std::string name() const { return path.substr(path.rfind('/') + 1); }
};

/// All that an instructor has of a class: a folder or an archive, with the archives inside it.
/// Hidden files, the litter of operating systems and virtual environments are left out.
class Download {
 public:
  /// Only `wanted` files within the limit on sources can be read. `config` must outlive it. The
  /// folders in `avoid` are not entered. Throws InputError if `place` itself is unreadable or
  /// refused.
  Download(const fs::path& place, std::function<bool(const std::string&)> wanted,
           const Config& config, std::vector<fs::path> avoid);

  const std::string& name() const { return name_; }
  const std::vector<Item>& items() const { return items_; }

  /// Throws InputError. Safe to call from several threads.
  std::string bytes_of(const Item& item) const;

  /// Likewise, decoded as a source file is.
  std::string text_of(const Item& item) const;

 private:
  using Marks = std::set<std::string>;  ///< those of the virtual environments in one archive

  struct Allowance {
    explicit Allowance(const Quota& limit);

    Quota work;
    Quota listed;   ///< for the first look at an archive's names
    Quota skipped;  ///< for what is left out
  };

  void add_folder(const fs::path& folder, const std::string& path, int depth);
  void add_misnamed(const fs::path& entry, const std::string& path, const Message& fault);
  void add_file(const fs::path& file, const std::string& path);
  void add_entries(const Blob& archive, const std::string& path, Allowance& allowance, int depth);
  void add_entry(const ArchiveEntry& entry, const std::string& path, Allowance& allowance,
                 int depth);
  void add_archive(const std::function<Blob()>& open, const std::string& path, Allowance& allowance,
                   int depth);
  bool passes_over(const std::string& archive, const std::string& entry, const Marks& marks);
  void tidy();

  std::function<bool(const std::string&)> wanted_;
  const Config& config_;
  Bytes largest_ = config_.source_limit;
  std::vector<fs::path> avoid_;
  std::string name_;
  Blob unpacked_ = nameless_file();
  std::vector<Item> items_;
};

}  // namespace grader
