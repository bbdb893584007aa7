#pragma once

// What a student sends in, checked. A fault throws InputError.

#include "server/course/course_content.hpp"
#include "server/store/source_code.hpp"

namespace grader::server {

/// As it was sent.
struct SentFile {
  std::string name;
  std::string bytes;
  Encoding encoding{};
};

/// The source is over the limit.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

void check_source_size(Bytes size, Bytes limit);

/// Its language must be among those `offered`. Without one `named`, the names decide, with a
/// preference for those in `allowed`.
SourceCode source_from(const std::vector<SentFile>& sent, const std::string& named,
                       const LoadedVersion& loaded, const Strings& offered, const Strings& allowed);

/// What to call a file in that language that has no name.
std::string usual_filename(const Language& language, const Problem& problem);

/// The problem's own, or else a bare program.
std::string starter_for(const Problem& problem, const Language& language);

}  // namespace grader::server
