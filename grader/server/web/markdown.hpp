#pragma once

#include <functional>
#include <string>

namespace grader::server {

/// HTML that can run nothing. Raw HTML stays text, but for bare `<br>`, `<sub>` and `<sup>`.
/// Mathematics is left in `<x-equation>` for the browser. A link may lead to the web, to an e-mail
/// address or within the page. `place` gives the URL of a relative picture or link, or nothing to
/// drop it.
std::string markdown_as_html(std::string_view written,
                             const std::function<std::string(const std::string& path)>& place);

}  // namespace grader::server
