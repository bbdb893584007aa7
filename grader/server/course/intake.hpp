#pragma once

// What a student sends in, checked. A fault throws InputError.

#include "server/course/course_content.hpp"
#include "server/course/sent_files.hpp"

namespace grader {
struct Family;
}

namespace grader::server {

/// What a source is called that was sent without a name.
inline constexpr const char* nameless_source = "main";

/// Its language must be among those `offered`. Without one `named`, the names decide, with a
/// preference for those in `allowed`. No file that the problem asks for may be missing.
SourceCode source_from(const std::vector<SentFile>& sent, const std::string& named,
                       const LoadedVersion& loaded, const Strings& offered, const Strings& allowed);

/// Of a problem with `submit`: its own or, if `allowed` has only a kin of that, the kin.
const Language& fixed_language(const LoadedVersion& loaded, const Strings& allowed);

/// A name that fits that entry of `submit`, and is not one of the problem's own.
std::string name_fitting(const std::string& pattern, const Family& family, const Problem& problem);

/// What to call a file in that language that has no name.
std::string usual_filename(const Language& language, const Problem& problem);

/// The problem's own, or else a bare program.
std::string starter_for(const Problem& problem, const Language& language);

}  // namespace grader::server
