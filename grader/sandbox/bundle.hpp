#pragma once

#include <map>
#include <optional>
#include <string>

#include "support/base/blob.hpp"

namespace grader {

/// File contents by relative name.
using Files = std::map<std::string, std::string>;

/// The files that a run finds in its program folder, packed so that one descriptor carries them.
struct Bundle {
  std::string id;  ///< equal ids mean equal files, so a helper need not lay them out again
  Blob packed;
};

Bundle pack(const Files& files);

/// A copy of `bundle` with more files.
Bundle with_files(const Bundle& bundle, const std::map<std::string, Blob>& files);

Files unpack(const Blob& packed);

/// One file of a bundle, which is never held in this process's own memory.
std::optional<Blob> extract(const Blob& packed, const std::string& name);

}  // namespace grader
