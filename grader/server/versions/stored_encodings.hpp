#pragma once

#include <map>

#include "support/base/encoding.hpp"
#include "support/base/files.hpp"

namespace grader::server {

struct StoredEncodings {
  Encoding usual;
  std::map<fs::path, Encoding> tests_judged{};
};

/// Of the version of a problem that is laid out in `root`. A version with odd bytes names its
/// encoding, unless release 0.1.0 stored it. Then it is read as that release read it, so that its
/// verdicts stay the same.
StoredEncodings stored_encodings(const fs::path& root);

}  // namespace grader::server
