#pragma once

#include "server/store/sql.hpp"

namespace grader::server {

struct Migration {
  std::string script;                    ///< may be empty
  void (*convert_rows)(Sql&) = nullptr;  ///< after the script, for what SQL cannot do
};
using Migrations = std::vector<Migration>;

/// The one at position N takes the database from version N to N + 1. One that has been released
/// never changes.
const Migrations& migrations();

/// 0 for an empty database. Throws InputError if it is some other program's, or has a version
/// beyond `known`.
std::size_t schema_version(Sql& sql, std::size_t known = migrations().size());

/// Runs those of `steps` that the database has not had, within the caller's transaction.
void migrate(Sql& sql, const Migrations& steps);

}  // namespace grader::server
