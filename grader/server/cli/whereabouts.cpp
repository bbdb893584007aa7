#include "server/cli/whereabouts.hpp"

#include <cstring>

#include "server/store/backup.hpp"
#include "server/store/users.hpp"

namespace grader::server {
namespace {

/// So that neither a child process nor `/proc` shows it.
std::string take_variable(const char* name) {
  char* value = std::getenv(name);
  if (value == nullptr) return "";
  std::string copy = value;
  unsetenv(name);
  std::memset(value, '*', copy.size());
  return copy;
}

}  // namespace

DataFolder data_folder_of(const Options& options) {
  return DataFolder(options.data.empty() ? "grader-data" : options.data);
}

DatabaseAddress database_address_of(const Options& options) {
  const std::string variable = take_variable("GRADER_DATABASE");
  return {data_folder_of(options).database(),
          std::string(trim(options.database.empty() ? variable : options.database))};
}

void warn_if_astray(Database& database, const DatabaseAddress& address, const Log& log) {
  if (const std::string place = database.read(moved_to); !place.empty()) {
    log.warn(tr("{} was moved to {}, which will not see these changes; pass --database to use that",
                "{}은(는) {}(으)로 옮겨졌으며, 여기서 바꾼 내용은 그쪽에 반영되지 않습니다. 그쪽을 "
                "쓰려면 --database를 주세요",
                database.name(), place));
  }
  if (!address.url.empty() && is_file(address.file) && !database.read(has_instructor)) {
    log.warn(tr("{} is not in use; `grader migrate` moves it into {} while that has no accounts",
                "{}은(는) 쓰이지 않습니다. {}에 계정이 없는 동안에는 `grader migrate`로 옮길 수 "
                "있습니다",
                address.file.string(), database.name()));
  }
}

}  // namespace grader::server
