#pragma once

// A backup is one SQLite file, which holds the problems too. Failures throw InputError, and leave
// no part of a copy behind. A `url` is PostgreSQL's.

#include "server/store/data_folder.hpp"

namespace grader::server {

struct BackupCounts {
  std::int64_t users = 0;
  std::int64_t problems = 0;
  std::int64_t submissions = 0;
};

/// Of one moment, while a server may go on writing. With `url`, that is copied in place of the
/// folder's database. Only `force` replaces a file.
BackupCounts back_up(const DataFolder& data, const std::string& url, const fs::path& copy,
                     bool force);

/// Into a folder that has no database.
BackupCounts restore(const fs::path& copy, const DataFolder& data);

/// Into a database that has no accounts. No server may be using either. The folder's own database
/// stays, and `moved_to` then says where it went.
BackupCounts move_to_postgres(const DataFolder& data, const std::string& url);

/// Empty unless it has been moved.
std::string moved_to(Sql& sql);

/// Throws InputError otherwise: what went into the old file would be lost to the course.
void require_unmoved(Sql& sql);

}  // namespace grader::server
