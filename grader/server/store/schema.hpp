#pragma once

#include "server/store/sql.hpp"

namespace grader::server {

/// The script at position N takes the schema from version N to N + 1. One that has been released
/// never changes.
const Strings& migrations();

/// 0 for an empty database. Throws InputError if it is some other program's, or has a version
/// beyond `known`.
std::size_t schema_version(Sql& sql, std::size_t known = migrations().size());

/// Runs those of `scripts` that the database has not had, within the caller's transaction.
void migrate(Sql& sql, const Strings& scripts);

}  // namespace grader::server
