#pragma once

#include "support/base/files.hpp"
#include "support/base/text.hpp"

namespace grader {

/// What a command put on disk.
struct Written {
  fs::path folder;
  Strings created;  ///< relative to `folder`
  Strings kept;     ///< they were there already, and were left as they are
  Message next;     ///< what to do now
};

/// Makes `folder` a problem set, from `templates`/set. No file that exists is touched.
Written init_set(const fs::path& folder, const fs::path& templates, const Encoding& encoding);

/// Adds a problem to `set`, from `templates`/`kind`. Throws InputError, having written nothing, if
/// the id is unfit or any of its files exists.
Written new_problem(const fs::path& set, const std::string& id, const std::string& kind,
                    const fs::path& templates);

}  // namespace grader
