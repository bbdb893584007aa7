// The only use of libarchive.

#include "support/archive/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>

#include "support/base/display.hpp"
#include "support/base/encoding.hpp"
#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// libarchive gives names in the locale's encoding, and fails on those that it cannot hold.
class Utf8Names {
 public:
  Utf8Names() : own_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(own_)) {}
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() {
    uselocale(before_);
    if (own_ != nullptr) freelocale(own_);
  }

 private:
  locale_t own_;
  locale_t before_;
};

constexpr std::size_t longest_path = 4096;

using Handle = std::unique_ptr<archive, decltype(&archive_free)>;

std::string complaint_of(archive* handle) {
  const char* said = archive_error_string(handle);
  return said == nullptr ? "?" : printable_line(trim(said));
}

InputError damaged(archive* handle) {
  return InputError(
      tr("it is damaged, or is not a zip, tar or 7z archive ({})", complaint_of(handle)));
}

std::string checked_path(archive_entry* entry, bool takes_links, const Encoding& encoding) {
  const char* raw = archive_entry_pathname(entry);
  if (raw == nullptr || std::string_view(raw).size() > longest_path) {
    throw InputError(tr("it holds a name that is unreadable or too long"));
  }
  const std::string path = replace_all(decode_name(raw, encoding), "\\", "/");
  const std::string shown = printable_line(shorten(path, 200));
  Strings steps = split_at(path, '/');
  std::erase(steps, ".");
  const bool absolute = path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
  if (!steps.empty() && (absolute || is_one_of("..", steps))) {
    throw InputError(tr("it holds the path {}, which leads outside it", shown));
  }
  const auto type = archive_entry_filetype(entry);
  if ((type != AE_IFREG && type != AE_IFDIR && (type != AE_IFLNK || !takes_links)) ||
      archive_entry_hardlink(entry) != nullptr) {
    throw InputError(tr("it holds {}, which is a link or a special file", shown));
  }
  if (archive_entry_is_encrypted(entry) != 0) {
    throw InputError(tr("it is protected by a password"));
  }
  return join(steps, "/");
}

void charge(Quota& quota, Bytes size) {
  if (++quota.entries > quota.most_entries) {
    throw InputError(tr("it holds too many entries: the limit is {}", quota.most_entries));
  }
  if (size < Bytes{} || size > quota.most_bytes - quota.bytes) {
    throw InputError(
        tr("it is too large when unpacked: the limit is {}", to_string(quota.most_bytes)));
  }
  quota.bytes = quota.bytes + size;
}

void extract_from(archive* handle, Bytes declared, const Sink& put) {
  std::array<char, 1 << 16> buffer{};
  for (std::int64_t left = declared.count;;) {
    const auto count = archive_read_data(handle, buffer.data(), buffer.size());
    if (count < 0) throw damaged(handle);
    left -= count;
    if (left < 0 || (count == 0 && left > 0)) {
      throw InputError(tr("it is damaged: an entry is not of the size that it declares"));
    }
    if (count == 0) return;
    put({buffer.data(), static_cast<std::size_t>(count)});
  }
}

}  // namespace

std::size_t archive_ending(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const std::string_view ending :
       {".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".7z"}) {
    if (lower.ends_with(ending)) return ending.size();
  }
  return 0;
}

void read_archive(const Blob& file, Quota& quota, const Encoding& encoding,
                  const std::function<void(const ArchiveEntry&)>& visit, const Skipping* skipping) {
  // A zip of nothing is only its closing record, which libarchive does not recognise.
  if (file.read(0, 23) == std::string("PK\5\6").append(18, '\0')) return;
  const Utf8Names names;
  const Handle owner(archive_read_new(), archive_free);
  archive* handle = owner.get();
  // Only a zip's central directory tells of links, and of sizes before the data is read.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_filter_gzip,
        archive_read_support_filter_xz, archive_read_support_filter_bzip2}) {
    support(handle);
  }
  lseek(file.fd(), 0, SEEK_SET);
  if (archive_read_open_fd(handle, file.fd(), 1 << 16) != ARCHIVE_OK) throw damaged(handle);
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(handle, &entry);
    if (status == ARCHIVE_EOF) return;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw damaged(handle);
    const Bytes size{archive_entry_size(entry)};
    const char* raw = archive_entry_pathname(entry);
    if (skipping != nullptr && raw != nullptr && std::string_view(raw).size() <= longest_path &&
        skipping->skips(replace_all(raw, "\\", "/"))) {
      charge(skipping->quota, size);
      continue;
    }
    charge(quota, size);
    const std::string path = checked_path(entry, quota.takes_links, encoding);
    if (path.empty()) continue;
    const char* link = archive_entry_symlink(entry);
    visit({path, archive_entry_filetype(entry) == AE_IFDIR, size, archive_entry_mtime(entry),
           [&](const Sink& put) { extract_from(handle, size, put); },
           link == nullptr ? "" : decode_name(link, encoding)});
  }
}

std::string make_zip(const std::vector<ZipEntry>& entries) {
  constexpr std::time_t fixed_time = 1'000'000'000;
  const Utf8Names names;
  const Blob file = Blob::writable();
  const Handle owner(archive_write_new(), archive_free);
  archive* handle = owner.get();
  const auto check = [&](bool done) {
    if (done) return;
    throw JudgeError(tr("cannot make a zip: {}", complaint_of(handle)));
  };
  archive_write_set_format_zip(handle);
  archive_write_set_bytes_in_last_block(handle, 1);
  check(archive_write_open_fd(handle, file.fd()) == ARCHIVE_OK);
  for (const ZipEntry& one : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), one.path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (one.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(one.content));
    archive_entry_set_mtime(entry.get(), fixed_time, 0);
    check(archive_write_header(handle, entry.get()) >= ARCHIVE_WARN);
    check(one.content.empty() || archive_write_data(handle, one.content.data(),
                                                    one.content.size()) == std::ssize(one.content));
  }
  check(archive_write_close(handle) == ARCHIVE_OK);
  return file.text();
}

}  // namespace grader
