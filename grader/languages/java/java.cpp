#include "languages/java/java.hpp"

#include "embedded/java_starter_txt.hpp"
#include "languages/java/hints.hpp"
#include "languages/java/layout.hpp"
#include "languages/java/libraries.hpp"
#include "languages/java/release.hpp"
#include "languages/java/repairing.hpp"
#include "languages/shortcut.hpp"

namespace grader::java {
namespace {

std::size_t text_block(std::string_view text) {
  return text.starts_with("\"\"\"") ? quoted_length(text, text.substr(0, 3)) : 0;
}

std::size_t read_import(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "import") return i;
  const int line = at.line(i);
  i += at[i + 1] == "static" ? 2 : 1;
  imports.push_back({at.dotted(i), line});
  return i - 1;
}

/// A file is reached through the name of its class alone.
Strings no_stems(const std::string& /*import*/, const std::set<std::string>& /*folders*/) {
  return {};
}

std::vector<Shortcut> class_archive(const Recipe& recipe, Bytes memory) {
  Shortcut shortcut = shortcut_from(recipe, memory, "Main.java", recipe.language->check);
  shortcut.command.emplace_back("-J-XX:ArchiveClassesAtExit=out/shortcut");
  shortcut.name = std::string(shortcut_mark) + ".jsa";
  // JDK 25 logs a harmless mismatch of modules as an error. An archive that is unfit still fails.
  shortcut.flags = {"-J-XX:SharedArchiveFile=" + shortcut.name, "-J-Xshare:on", "-J-Xlog:disable"};
  return {shortcut};
}

}  // namespace

const Family& family() {
  static const Family made{
      .name = "java",
      .title = "Java",
      .extensions = {".java"},
      .icpc_code = "java",
      .editor_mode = "text/x-java",
      .starter = embedded::java_starter_txt,
      .program_stem = "Main",
      .function_stem = "Solution",
      .syntax = {.special_string = text_block,
                 .types_come_first = true,
                 .has_implicit_this = true,
                 .keeps_code_in_classes = true,
                 .type_words = {"class", "interface", "enum", "record"},
                 .function_words = {},
                 .body_starts = {"{", "throws"},
                 .read_import = read_import,
                 .preamble_statements = {"import", "package"}},
      .modules = {.stems_in = no_stems},
      .building = {.lay_out = lay_out_classes,
                   .required_name = name_after_class,
                   .objection = too_new_for_jdk,
                   .shortcuts = class_archive,
                   .with_assertions = {"-enableassertions"},
                   .link = link_libraries},
      .functions = Functions{.declaration = declaration,
                             .starter = function_starter,
                             .definitions = definitions,
                             .containers = {"[]", "List", "ArrayList", "LinkedList", "Collection"},
                             .prefers_class = true},
      .hints = hints(),
      .repairing = &repairing()};
  return made;
}

}  // namespace grader::java
