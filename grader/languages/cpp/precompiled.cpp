#include "languages/cpp/precompiled.hpp"

#include <sys/stat.h>
#include <algorithm>

#include "languages/cpp/preamble.hpp"
#include "languages/driver.hpp"

namespace grader::cpp {
namespace {

/// A lone `class Solution` counts even without its driver, which the plan for warming up lacks.
bool is_given_whole_library(const Layout& layout) {
  const auto driver = layout.files.find("grader_driver.cpp");
  if (driver != layout.files.end())
    return is_one_of(whole_library, preamble_of(driver->second).headers);
  const std::string& source = layout.files.at(layout.main);
  return layout.sources.size() == 1 && contains(source, "class Solution") &&
         !contains(source, "main");
}

/// A compiler applies `-include` to every file, so each of the author's must lead with the headers.
Preamble shared_preamble(const Layout& layout) {
  Preamble shared = is_given_whole_library(layout) ? Preamble{.headers = {whole_library}}
                                                   : preamble_of(layout.files.at(layout.main));
  for (const std::string& name : layout.sources) {
    if (name == layout.main) continue;
    if (!shared.pragmas.empty()) return {};
    if (name.starts_with(driver_mark)) continue;
    const Preamble own = preamble_of(layout.files.at(name));
    if (!own.pragmas.empty()) return {};
    std::ranges::copy(own.macros, std::back_inserter(shared.macros));
    std::erase_if(shared.headers,
                  [&](const std::string& header) { return !is_one_of(header, own.headers); });
  }
  return shared;
}

std::vector<Strings> listed_sets(const Language& language) {
  std::vector<Strings> sets;
  for (const std::string& listed : language.precompiled_headers)
    sets.push_back(preamble_of(source_including(split_words(listed))).headers);
  std::erase(sets, Strings{});
  return sets;
}

std::vector<Strings> usable_header_sets(const Strings& leading, const Language& language) {
  if (leading.empty() || language.precompiled_headers.empty()) return {};
  if (is_one_of(whole_library, leading)) return {{whole_library}};
  std::vector<Strings> sets{leading};
  for (const Strings& set : listed_sets(language)) {
    if (set != leading && std::ranges::includes(leading, set)) sets.push_back(set);
  }
  // That one header costs more than any other three.
  std::ranges::stable_sort(sets, std::greater(), [](const Strings& set) {
    return std::pair(is_one_of("iostream", set), set.size());
  });
  return sets;
}

/// Installing or upgrading the system's headers renames files in this folder.
std::string system_headers_version() {
  struct stat status{};
  stat("/usr/include", &status);
  return std::to_string(status.st_mtim.tv_sec);
}

Shortcut precompiled_header(const Recipe& recipe, Bytes memory, const Preamble& preamble) {
  const std::string header = std::string(shortcut_mark) + ".hpp";
  Shortcut shortcut =
      shortcut_from(recipe, memory, header, preamble.text(), system_headers_version());
  std::replace(shortcut.command.begin(), shortcut.command.end(), std::string("out/program"),
               std::string("out/shortcut"));
  shortcut.command.emplace_back("-c");
  // The header's text is not there to fall back on, so one that does not fit is an error.
  shortcut.name = header + ".gch";
  shortcut.flags = {"-include", header};
  if (preamble.macros.empty()) return shortcut;
  // GCC refuses a precompiled header that so much as mentions a macro which is defined as it loads.
  const std::string undoing = std::string(shortcut_mark) + "_macros.hpp";
  shortcut.flags.insert(shortcut.flags.end(), {"-include", undoing});
  for (const std::string& macro : preamble.macros) {
    shortcut.flags.push_back(fmt::format("-D{}={}", macro, shortcut_mark));
    shortcut.companions[undoing] += "#undef " + macro + "\n";
  }
  return shortcut;
}

}  // namespace

std::vector<Shortcut> precompiled_headers(const Recipe& recipe, Bytes compiler_memory) {
  const Preamble preamble = shared_preamble(recipe.layout);
  const bool is_clang = contains(recipe.toolchain.program.filename().string(), "clang");
  if (is_clang && !preamble.macros.empty()) return {};
  std::vector<Shortcut> shortcuts;
  for (const Strings& headers : usable_header_sets(preamble.headers, *recipe.language)) {
    // The headers that it lacks would see the macros that the pragmas define.
    if (!preamble.pragmas.empty() && headers != preamble.headers &&
        headers != Strings{whole_library})
      continue;
    shortcuts.push_back(
        precompiled_header(recipe, compiler_memory, {preamble.macros, preamble.pragmas, headers}));
  }
  return shortcuts;
}

Strings common_sources(const Language& language, std::string_view like) {
  const Strings wanted = preamble_of(like).headers;
  Strings sources;
  for (const Strings& set : listed_sets(language)) {
    const bool is_alike = std::ranges::find_first_of(set, wanted) != set.end() &&
                          is_one_of("iostream", set) == is_one_of("iostream", wanted);
    if (like.empty() || is_alike) sources.push_back(source_including(set));
  }
  return sources;
}

std::string source_including(const Strings& headers) {
  return Preamble{.headers = headers}.text();
}

}  // namespace grader::cpp
