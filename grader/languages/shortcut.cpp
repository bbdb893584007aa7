#include "languages/shortcut.hpp"

#include "languages/family.hpp"
#include "support/base/hash.hpp"

namespace grader {

std::vector<Shortcut> shortcuts_for(const Recipe& recipe, Bytes compiler_memory) {
  const Language& language = *recipe.language;
  const auto shortcuts = family_of(language).building.shortcuts;
  if (shortcuts == nullptr || recipe.layout.make || language.compile.empty() ||
      language.check.empty())
    return {};
  return shortcuts(recipe, compiler_memory);
}

Shortcut shortcut_from(const Recipe& recipe, Bytes memory, const std::string& name,
                       std::string text, const std::string& version) {
  Recipe maker{recipe.language, recipe.toolchain, {}, std::nullopt, {}};
  maker.layout.sources = {name};
  maker.layout.main = name;
  Shortcut shortcut;
  shortcut.sources = recipe.language->support_files;
  shortcut.sample = shortcut.sources[name] = std::move(text);
  shortcut.command = maker.expand(recipe.language->compile, memory);
  Hasher hasher;
  for (const auto& [file, content] : shortcut.sources) hasher.add(content);
  shortcut.key = hasher.add("shortcut")
                     .add(recipe.toolchain.identity)
                     .add(version)
                     .add(shortcut.command)
                     .add(maker.expand(recipe.language->environment, memory))
                     .digest();
  return shortcut;
}

}  // namespace grader
