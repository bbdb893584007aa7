#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace grader::server {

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
  throw InputError(error ? tr("cannot read {}: {}", "{}을(를) 읽을 수 없습니다: {}",
                              folder_.string(), error.message())
                         : tr("{} holds no server's data; name its folder with --data",
                              "{}에 서버 데이터가 없습니다. --data로 폴더를 지정하세요",
                              folder_.string()));
}

Fd DataFolder::occupy() const {
  Fd lock(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // One that has just been killed may take a moment to go.
  for (int tries = 40; flock(lock.get(), LOCK_EX | LOCK_NB) != 0; --tries) {
    if (errno != EWOULDBLOCK) {
      throw InputError(
          tr("cannot lock {}: {}", "{}을(를) 잠글 수 없습니다: {}", folder_.string(), reason()));
    }
    if (tries == 0) {
      throw InputError(
          tr("another server is using {}", "다른 서버가 {}을(를) 쓰고 있습니다", folder_.string()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  std::error_code ignored;
  fs::remove_all(temporary(), ignored);
  for (const fs::path& own : {temporary(), versions()}) {
    make_folders(own);
    fs::permissions(own, fs::perms::owner_all, ignored);
  }
  return lock;
}

TemporaryFolder::TemporaryFolder(const fs::path& place) : path_(place / random_name()) {
  make_folders(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace grader::server
