#pragma once

// How the judges' sites name a problem. An alias is the site and its name there, as in `boj:2178`.
// Each site has numbers of its own, so a number alone is never an alias.

#include <optional>

#include "support/base/files.hpp"
#include "support/base/text.hpp"

namespace grader {

/// Empty unless `link` leads to one problem of a site that is known here.
std::optional<std::string> site_alias(std::string_view link);

/// Whether a problem's name is a link. That of a known site may lack `https://`.
bool is_link(std::string_view name);

/// The site's alias, or else the link without its scheme and its fragment.
std::string alias_of_link(std::string_view link);

/// Of the problems that a text links to, each once.
Strings aliases_linked_in(std::string_view text);

/// The site that the name of a file or a folder speaks of. Empty if it is none, or several.
std::string site_in_name(const std::string& name);

/// The site that a path speaks of last. Empty if there is none, or that step names several.
std::string site_in_path(const fs::path& path);

/// The problem's number in the name of a source or of its folder. `site` may be empty.
std::optional<std::string> number_in_path(const fs::path& source, const std::string& site);

}  // namespace grader
