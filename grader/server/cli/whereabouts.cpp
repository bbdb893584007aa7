#include "server/cli/whereabouts.hpp"

#include <cstring>

#include "server/store/backup.hpp"
#include "server/store/users.hpp"

namespace grader::server {
std::string take_variable(const char* name) {
  char* value = std::getenv(name);
  if (value == nullptr) return "";
  const std::string copy = value;
  unsetenv(name);
  std::memset(value, '*', copy.size());
  return std::string(trim(copy));
}

DataFolder data_folder_of(const Options& options) {
  if (contains(options.data, "://")) {
    throw InputError(tr("--data takes a folder; a URL goes in --database",
                        "--data에는 폴더를 적습니다. URL은 --database에 적으세요"));
  }
  return DataFolder(options.data.empty() ? "grader-data" : options.data);
}

DatabaseAddress database_address_of(const Options& options) {
  const std::string variable = take_variable("GRADER_DATABASE");
  const std::string url(trim(options.database.empty() ? variable : options.database));
  const DataFolder data = data_folder_of(options);
  if (url.empty() && options.restore.empty()) data.require_none_elsewhere();
  return {data.database(), url};
}

std::optional<BrokerAddress> broker_address_of(const Options& options) {
  const std::string variable = take_variable("GRADER_BROKER");
  const std::string_view url = trim(options.broker.empty() ? variable : options.broker);
  return url.empty() ? std::nullopt : std::optional(BrokerAddress::parse(url));
}

void check_whereabouts(Database& database, const DatabaseAddress& address, const Log& log) {
  database.read(require_unmoved);
  if (!address.url.empty() && is_file(address.file) && !database.read(has_accounts)) {
    log.warn(tr("{} is not in use; `grader migrate` moves it into {} while that has no accounts",
                "{}은(는) 쓰이지 않습니다. {}에 계정이 없는 동안에는 `grader migrate`로 옮길 수 "
                "있습니다",
                address.file.string(), database.name()));
  }
}

}  // namespace grader::server
