#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "server/store/occupying.hpp"
#include "support/base/error.hpp"
#include "support/base/hash.hpp"

namespace grader::server {
namespace {

constexpr const char* outside_prefix = "grader-server-";

}  // namespace

void DataFolder::create() const {
  make_folders(folder_);
  std::error_code error;
  if (!fs::is_empty(folder_, error)) return;
  fs::permissions(folder_, fs::perms::owner_all, error);
  write_file(folder_ / ".gitignore", "*\n");
}

void DataFolder::require() const {
  std::error_code error;
  if (fs::exists(database(), error)) return;
  throw InputError(
      error ? tr("cannot read {}: {}", folder_.string(), error.message())
            : tr("{} holds no server's data; name its folder with --data", folder_.string()));
}

void DataFolder::note_database(const std::string& name) const {
  write_file(signpost(), name);
}

void DataFolder::require_none_elsewhere() const {
  if (is_file(database()) || !is_file(signpost())) return;
  throw InputError(
      tr("the course of {} is in {}; pass --database, or set GRADER_DATABASE. For a new course, "
         "name another folder with --data",
         folder_.string(), read_file(signpost(), kibibytes(64))));
}

bool DataFolder::try_locking(const Fd& folder) const {
  if (flock(folder.get(), LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw InputError(tr("cannot lock {}: {}", folder_.string(), reason()));
}

void DataFolder::clear_up() const {
  std::error_code ignored;
  fs::remove_all(temporary(), ignored);
  for (const fs::path& own : {temporary(), versions()}) {
    make_folders(own);
    fs::permissions(own, fs::perms::owner_all, ignored);
  }
}

Fd DataFolder::occupy() const {
  Fd lock(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  wait_to_occupy(folder_, [&] { return try_locking(lock); });
  clear_up();
  return lock;
}

std::pair<DataFolder, Fd> DataFolder::occupy_any() const {
  for (int number = 1;; ++number) {
    const DataFolder own(number == 1 ? folder_ : folder_ / std::to_string(number));
    own.create();
    Fd lock(open(own.folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!own.try_locking(lock)) continue;
    own.clear_up();
    return {own, std::move(lock)};
  }
}

bool DataFolder::lacks_room() const {
  constexpr std::uintmax_t least_room = 32 << 20;
  std::error_code unknown;  // which gives the largest number
  return std::min(fs::space(fs::temp_directory_path(unknown), unknown).available,
                  fs::space(folder_, unknown).available) < least_room;
}

SandboxVisibleFolder::SandboxVisibleFolder(const DataFolder& data)
    : link_(data.path() / "grader.outside") {
  remove();
  std::error_code error;
  const fs::path place = fs::temp_directory_path(error);
  path_ = resolve(place) / (outside_prefix + random_name());
  if (!error) fs::create_symlink(path_, link_, error);
  if (!error && mkdir(path_.c_str(), 0700) != 0) error.assign(errno, std::generic_category());
  if (!error) fs::permissions(path_, static_cast<fs::perms>(0755), error);
  if (error) {
    throw InputError(tr("cannot create {}, or its link {}: {}", path_.string(), link_.string(),
                        error.message()));
  }
  lock_ = Fd(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock_.get(), LOCK_EX | LOCK_NB);
}

void SandboxVisibleFolder::remove() const {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink(link_, ignored);
  // A copy of a data folder has the link too, so a folder that another server holds must stay.
  const Fd found(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  if (folder.filename().native().starts_with(outside_prefix) && found &&
      fstat(found.get(), &status) == 0 && status.st_uid == geteuid() &&
      (folder == path_ || flock(found.get(), LOCK_EX | LOCK_NB) == 0))
    fs::remove_all(folder, ignored);
  fs::remove(link_, ignored);
}

TemporaryFolder::TemporaryFolder(const fs::path& place) : path_(place / random_name()) {
  make_folders(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace grader::server
