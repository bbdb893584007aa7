#pragma once

// All of a database into another, of either kind.

#include "server/store/sqlite.hpp"

namespace grader::server {

/// Puts the rows of `from` in place of those of `to`, and reads them back. The two must have the
/// same schema, and `model` is whichever is SQLite. Throws JudgeError if the copy differs.
void transfer(Sql& from, Sql& to, Sqlite& model);

}  // namespace grader::server
