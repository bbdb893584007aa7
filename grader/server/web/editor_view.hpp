#pragma once

// The editor on a problem's page. It holds one source in any language or, where the problem has
// `submit`, a tab for each file. A draft of those is the record of a list of SentFile.

#include "server/course/sent_files.hpp"
#include "server/web/view.hpp"

namespace grader::server {

/// `task` may be null.
void describe_editor(RequestContext& context, const PublishedProblem& published, const Task* task,
                     Fields& fields);

/// The tabs of a problem with `submit` before anything is typed.
std::vector<SentFile> starting_tabs(const LoadedVersion& loaded);

/// What the form's text areas hold, where a browser runs no script.
std::vector<SentFile> typed_tabs(const Form& form);

/// As the editor holds it: decoded, unless it is neither a source nor text. Throws InputError.
std::string text_for_editor(const SentFile& file, const Config& config);

}  // namespace grader::server
