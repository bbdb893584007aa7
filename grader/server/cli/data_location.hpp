#pragma once

// Where a command finds a server's data, and its broker.

#include "cli/server_commands.hpp"
#include "server/queue/broker_address.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/database.hpp"
#include "support/base/log.hpp"

namespace grader::server {

/// Takes it out of the environment, so that neither a child process nor `/proc` shows it.
std::string take_variable(const char* name);

DataFolder data_folder_of(const std::string& flag);

/// Empty for SQLite. It takes GRADER_DATABASE out of the environment, so call it once, and before
/// any work begins.
std::string database_url_of(const StorageFlags& flags);

/// Likewise. Throws InputError if the folder's course is in a database that was not named.
DatabaseAddress database_address_of(const StorageFlags& flags);

/// Likewise, with GRADER_BROKER. Throws InputError.
std::optional<BrokerAddress> broker_address_of(const std::string& flag);

/// Throws InputError if the course has been moved out of it, and warns if it has yet to be moved
/// in.
void check_data_location(Database& database, const DatabaseAddress& address, const Log& log);

}  // namespace grader::server
