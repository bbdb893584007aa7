#pragma once

// Where a command finds a server's data.

#include "base/log.hpp"
#include "cli/options.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/database.hpp"

namespace grader::server {

DataFolder data_folder_of(const Options& options);

/// It takes GRADER_DATABASE out of the environment, so call it once, and before any work begins.
DatabaseAddress database_address_of(const Options& options);

/// If the course's data seems to be in the other kind of database.
void warn_if_astray(Database& database, const DatabaseAddress& address, const Log& log);

}  // namespace grader::server
