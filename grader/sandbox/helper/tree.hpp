#pragma once

// Walks over folders that an untrusted program wrote. No link is ever followed.

#include "support/base/units.hpp"

namespace grader::helper {

/// Removes everything in `folder`, however deep and whatever its permissions. Nothing may be
/// writing there any more.
void empty_folder(int folder);

/// The size of the files in `folder`, at least one page each. A program may still be writing.
Bytes folder_size(int folder);

}  // namespace grader::helper
