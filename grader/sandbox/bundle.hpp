#pragma once

#include <map>
#include <string>

#include "base/blob.hpp"

namespace grader {

/// File contents by relative name.
using Files = std::map<std::string, std::string>;

/// The files that a run finds in its program folder, packed so that one descriptor carries them.
struct Bundle {
  std::string id;  ///< equal ids mean equal files, so a helper need not lay them out again
  Blob packed;
};

Bundle pack(const Files& files);
Files unpack(const Blob& packed);

}  // namespace grader
