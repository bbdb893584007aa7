#pragma once

// A backup is one SQLite file, which holds the problems too. Failures throw InputError, and leave
// no part of a copy behind.

#include "server/store/data_folder.hpp"

namespace grader::server {

struct Inventory {
  std::int64_t users = 0;
  std::int64_t problems = 0;
  std::int64_t submissions = 0;
};

/// Of one moment, while a server may go on writing. Only `force` replaces a file.
Inventory back_up(const DataFolder& data, const fs::path& copy, bool force);

/// Into a folder that has no database.
Inventory restore(const fs::path& copy, const DataFolder& data);

}  // namespace grader::server
