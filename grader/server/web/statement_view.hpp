#pragma once

#include "server/web/request_context.hpp"

namespace grader::server {

struct StatementView {
  std::string
      markdown;  ///< empty if it is a PDF or a web page, which is then among the attachments
  std::string html;
  NamedFiles files;  ///< all that students may fetch, by their paths in the problem's folder
  Strings attachments;
};

/// A file is public only if a statement shows it as a picture or links to it as a PDF, or if it is
/// an ICPC package's attachment.
StatementView statement_view(const PublishedProblem& published, Locale locale);

/// Where such a file is served.
std::string path_of(const PublishedProblem& published, const std::string& file);

}  // namespace grader::server
