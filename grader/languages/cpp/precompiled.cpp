#include "languages/cpp/precompiled.hpp"

#include <sys/stat.h>
#include <algorithm>

#include "languages/cpp/leading_includes.hpp"
#include "languages/driver.hpp"

namespace grader::cpp {
namespace {

/// A lone `class Solution` counts even without its driver, which the plan for warming up lacks.
bool is_given_whole_library(const Layout& layout) {
  const auto driver = layout.files.find("grader_driver.cpp");
  if (driver != layout.files.end())
    return is_one_of(whole_library, leading_includes(driver->second));
  const std::string& source = layout.files.at(layout.main);
  return layout.sources.size() == 1 && contains(source, "class Solution") &&
         !contains(source, "main");
}

/// A compiler applies `-include` to every file, so each of the author's must lead with the headers.
Strings shared_leading_includes(const Layout& layout) {
  Strings shared = is_given_whole_library(layout) ? Strings{whole_library}
                                                  : leading_includes(layout.files.at(layout.main));
  for (const std::string& name : layout.sources) {
    if (name == layout.main || name.starts_with(driver_mark)) continue;
    const Strings own = leading_includes(layout.files.at(name));
    std::erase_if(shared, [&](const std::string& header) { return !is_one_of(header, own); });
  }
  return shared;
}

std::vector<Strings> usable_header_sets(const Recipe& recipe) {
  const Strings leading = shared_leading_includes(recipe.layout);
  if (leading.empty() || recipe.language->precompiled_headers.empty()) return {};
  if (is_one_of(whole_library, leading)) return {{whole_library}};
  std::vector<Strings> sets{leading};
  for (const std::string& listed : recipe.language->precompiled_headers) {
    const Strings set = leading_includes(source_including(split_words(listed)));
    if (!set.empty() && set != leading &&
        std::includes(leading.begin(), leading.end(), set.begin(), set.end())) {
      sets.push_back(set);
    }
  }
  std::stable_sort(sets.begin(), sets.end(),
                   [](const Strings& a, const Strings& b) { return a.size() > b.size(); });
  return sets;
}

/// Installing or upgrading the system's headers renames files in this folder.
std::string system_headers_version() {
  struct stat status{};
  stat("/usr/include", &status);
  return std::to_string(status.st_mtim.tv_sec);
}

Shortcut precompiled_header(const Recipe& recipe, Bytes memory, const Strings& headers) {
  const std::string header = std::string(shortcut_mark) + ".hpp";
  Shortcut shortcut =
      shortcut_from(recipe, memory, header, source_including(headers), system_headers_version());
  std::replace(shortcut.command.begin(), shortcut.command.end(), std::string("out/program"),
               std::string("out/shortcut"));
  shortcut.command.emplace_back("-c");
  shortcut.headers = headers;
  // The header's text is not there to fall back on, so one that does not fit is an error.
  shortcut.name = header + ".gch";
  shortcut.flags = {"-include", header};
  return shortcut;
}

}  // namespace

std::vector<Shortcut> precompiled_headers(const Recipe& recipe, Bytes compiler_memory) {
  std::vector<Shortcut> shortcuts;
  for (const Strings& headers : usable_header_sets(recipe)) {
    shortcuts.push_back(precompiled_header(recipe, compiler_memory, headers));
  }
  return shortcuts;
}

Strings common_sources(const Language& language) {
  Strings sources;
  for (const std::string& listed : language.precompiled_headers) {
    sources.push_back(source_including(split_words(listed)));
  }
  return sources;
}

std::string source_including(const Strings& headers) {
  std::string source;
  for (const std::string& header : headers) source += "#include <" + header + ">\n";
  return source;
}

}  // namespace grader::cpp
