#pragma once

#include "languages/program.hpp"

namespace grader {

/// A file, made once from the toolchain's own files, that makes a compiler faster and changes
/// nothing else: a precompiled header for C++, or an archive of a JVM compiler's classes.
struct Shortcut {
  std::string sample;     ///< a source whose best shortcut this is
  std::string key;        ///< in the cache
  std::string name;       ///< in the compiler's working folder
  Strings flags;          ///< make the compiler use it
  Strings runtime_flags;  ///< likewise, but they must come first
  Files companions;       ///< small files that those flags name

  Files sources;    ///< to make it from
  Strings command;  ///< makes it, as `out/shortcut`
};

/// Part of every shortcut's name, by which a compiler's mention of one is known.
constexpr const char* shortcut_mark = "grader_shortcut";

/// Those that `recipe` may use, the best first. Making them takes only its language and toolchain.
std::vector<Shortcut> shortcuts_for(const Recipe& recipe, Bytes compiler_memory);

/// One that is made by the language's own compile command, so that every option matches, from a
/// source of that name and text. `version` stands for whatever else it depends on.
Shortcut shortcut_from(const Recipe& recipe, Bytes memory, const std::string& name,
                       std::string text, const std::string& version = "");

}  // namespace grader
