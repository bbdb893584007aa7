#pragma once

#include <memory>

#include "support/base/files.hpp"

namespace grader {

struct Unpacked {
  fs::path folder;  ///< private and temporary; beneath any folders that only wrap the package
  std::shared_ptr<const fs::path> archive;  ///< the folder is removed with its last copy
};

bool is_package_archive(const fs::path& file);

/// A folder's name, or an archive's without its ending and Polygon's revision.
std::string package_id(const fs::path& path);

/// An empty folder for a problem that the user keeps as the file `origin`. It lies in `place`, or
/// else among the temporary files.
Unpacked private_folder(const fs::path& origin, const std::optional<fs::path>& place = {});

/// Into `place`, or else among the temporary files. Throws InputError, naming the archive.
Unpacked unpack_package(const fs::path& archive, const Encoding& encoding,
                        const std::optional<fs::path>& place = {});

/// For a process that is told to end: `unpack_package` throws Cancelled from now on.
void stop_unpacking();

/// For one that must then end without unwinding: removes every unpacked package.
void remove_unpacked_packages();

}  // namespace grader
