#include "support/cache/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>

#include "support/base/error.hpp"
#include "support/base/hash.hpp"

// An entry is one file, named by its key: a checksum of the key and the value, then the value.
// A large entry is the value alone. Its label, an ordinary entry, holds its checksum and its stamp.

namespace grader {
namespace {

/// Holds the running total of entry sizes, so that storing need not list the folder.
constexpr const char* tally_name = "size";

std::string label_key(const std::string& key) {
  return key + "-label";
}

std::string checksum_of(const std::string& key, const Blob& value) {
  Hasher hasher;
  hasher.add(key);
  value.for_each_piece([&](std::string_view piece) { hasher.stream(piece); });
  return hasher.digest();
}

/// Changes when the file is written, replaced or given another mode.
std::string stamp_of(const Blob& file) {
  struct stat status{};
  fstat(file.fd(), &status);
  return fmt::format(" {} {} {} {}.{}", status.st_ino, status.st_mode, status.st_size,
                     status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

bool copy_to(int fd, const Blob& value) {
  bool written = true;
  value.for_each_piece([&](std::string_view piece) { written = written && write_all(fd, piece); });
  return written;
}

std::int64_t millis_of(const timespec& time) {
  return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
}

}  // namespace

Cache::Cache(fs::path folder, Bytes capacity, const Log& log)
    : folder_(std::move(folder)), entries_(folder_ / "v1"), capacity_(capacity), log_(log) {}

std::optional<Blob> Cache::find(const std::string& key) const {
  Fd file(open((entries_ / key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
  if (!file) return std::nullopt;
  const Blob stored(std::move(file));
  try {
    const Blob copy = Blob::writable();
    Hasher hasher;
    hasher.add(key);
    stored.for_each_piece(
        [&](std::string_view piece) {
          hasher.stream(piece);
          copy.append(piece);
        },
        Hasher::digest_length);
    if (hasher.digest() == stored.read(0, Hasher::digest_length)) {
      futimens(stored.fd(), nullptr);
      copy.seal();
      return copy;
    }
  } catch (const JudgeError& error) {
    log_.trace(error.what());
  }
  discard_damaged(key);
  return std::nullopt;
}

std::optional<Message> Cache::store(const std::string& key, const Blob& value) const {
  const std::string checksum = checksum_of(key, value);
  return write(key, Bytes{value.size() + std::ssize(checksum)},
               [&](int fd) { return write_all(fd, checksum) && copy_to(fd, value); });
}

std::optional<Blob> Cache::find_large(const std::string& key) const {
  Fd file(open((entries_ / key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
  const std::optional<Blob> label = file ? find(label_key(key)) : std::nullopt;
  if (!label) return std::nullopt;
  const Blob stored(std::move(file));
  const std::string checksum = label->read(0, Hasher::digest_length);
  if (label->text() != checksum + stamp_of(stored)) {
    try {
      if (checksum_of(key, stored) != checksum || fchmod(stored.fd(), 0444) != 0) {
        discard_damaged(key);
        return std::nullopt;
      }
    } catch (const JudgeError&) {
      discard_damaged(key);
      return std::nullopt;
    }
    store(label_key(key), Blob::of(checksum + stamp_of(stored)));
  }
  const timespec used_now[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
  futimens(stored.fd(), used_now);
  return stored;
}

std::optional<Message> Cache::store_large(const std::string& key, const Blob& value) const {
  // The label goes first, without a stamp, so the file is checked once when it is first found.
  if (auto failure = store(label_key(key), Blob::of(checksum_of(key, value)))) return failure;
  return write(key, Bytes{value.size()},
               [&](int fd) { return copy_to(fd, value) && fdatasync(fd) == 0; });
}

void Cache::remove(const std::string& key) const {
  std::error_code ignored;
  fs::remove(entries_ / key, ignored);
}

void Cache::discard_damaged(const std::string& key) const {
  log_.warn(tr("the cache in {} has damaged entries; making them again", folder_.string()));
  remove(key);
}

std::optional<Message> Cache::write(const std::string& key, Bytes size,
                                    const std::function<bool(int)>& fill) const {
  std::error_code error;
  if (makes_folder_) fs::create_directories(folder_.parent_path(), error);
  for (const fs::path* own : {&folder_, &entries_}) {
    if (makes_folder_ && !error && mkdir(own->c_str(), 0700) != 0 && errno != EEXIST) {
      error.assign(errno, std::generic_category());
    }
  }
  if (!error) error = try_replace_file(entries_ / key, fill);
  if (!error) {
    account_for(size);
    return std::nullopt;
  }
  Message failure =
      tr("cannot write to the cache in {} ({}), so work is redone on every run; fix that folder, "
         "or set XDG_CACHE_HOME to another",
         folder_.string(), error.message());
  log_.warn(failure);
  return failure;
}

void Cache::account_for(Bytes added) const {
  Fd file(open((entries_ / tally_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  std::int64_t total = -1;
  if (file && flock(file.get(), LOCK_EX) == 0 &&
      pread(file.get(), &total, sizeof total, 0) != sizeof total) {
    total = -1;
  }
  const bool fits = total >= 0 && total <= (capacity_ - added).count;
  total = fits ? total + added.count : trim().count;
  if (pwrite(file.get(), &total, sizeof total, 0) < 0) log_.trace("cannot record the cache's size");
}

Bytes Cache::trim() const {
  std::vector<Entry> all = entries();
  Bytes total;
  for (const Entry& entry : all) total = total + entry.size;
  if (total <= capacity_) return total;
  std::sort(all.begin(), all.end(),
            [](const Entry& a, const Entry& b) { return a.last_used < b.last_used; });
  // Going a fifth below the capacity keeps the next stores from listing the folder again.
  for (const Entry& entry : all) {
    if (total.count <= capacity_.count / 5 * 4) break;
    if (unlink(entry.path.c_str()) == 0) total = total - entry.size;
  }
  return total;
}

std::vector<Cache::Entry> Cache::entries() const {
  std::vector<Entry> found;
  std::error_code error;
  for (fs::directory_iterator entry(entries_, error), end; !error && entry != end;
       entry.increment(error)) {
    struct stat status{};
    if (entry->path().filename() == tally_name || lstat(entry->path().c_str(), &status) != 0) {
      continue;
    }
    found.push_back({entry->path(), Bytes{status.st_size},
                     std::max(millis_of(status.st_mtim), millis_of(status.st_atim))});
  }
  return found;
}

Cache::Contents Cache::contents() const {
  Contents total;
  for (const Entry& entry : entries()) total = {total.entries + 1, total.size + entry.size};
  return total;
}

void Cache::clear() const {
  std::error_code error;
  fs::remove_all(entries_, error);
  if (!error || error == std::errc::not_a_directory) return;
  throw InputError(tr("cannot clear the cache in {}: {}", folder_.string(), error.message()));
}

}  // namespace grader
