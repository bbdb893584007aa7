#include "server/cli/data_location.hpp"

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

DataFolder data_folder_of(const std::string& flag) {
  if (contains(flag, "://")) {
    throw InputError(tr("--data takes a folder; a URL goes in --database"));
  }
  return DataFolder(flag.empty() ? "grader-data" : flag);
}

std::string database_url_of(const StorageFlags& flags) {
  const std::string variable = take_variable("GRADER_DATABASE");
  return std::string(trim(flags.database.empty() ? variable : flags.database));
}

DatabaseAddress database_address_of(const StorageFlags& flags) {
  const std::string url = database_url_of(flags);
  const DataFolder data = data_folder_of(flags.data);
  if (url.empty()) data.require_none_elsewhere();
  return {data.database(), url};
}

std::optional<BrokerAddress> broker_address_of(const std::string& flag) {
  const std::string variable = take_variable("GRADER_BROKER");
  const std::string_view url = trim(flag.empty() ? variable : flag);
  return url.empty() ? std::nullopt : std::optional(BrokerAddress::parse(url));
}

void check_data_location(Database& database, const DatabaseAddress& address, const Log& log) {
  database.read(require_unmoved);
  if (!address.url.empty() && is_file(address.file) && !database.read(has_accounts)) {
    log.warn(tr("{} is not in use; `grader migrate` moves it into {} while that has no accounts",
                address.file.string(), database.name()));
  }
}

}  // namespace grader::server
