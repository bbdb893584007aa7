#include "languages/kotlin/kotlin.hpp"

#include "embedded/kotlin_starter_txt.hpp"
#include "languages/java/hints.hpp"
#include "languages/kotlin/definitions.hpp"
#include "languages/kotlin/layout.hpp"
#include "languages/shortcut.hpp"

namespace grader::kotlin {
namespace {

/// A raw one has no escapes, and may end with quotes of its own.
std::size_t raw_or_template(std::string_view text) {
  constexpr std::string_view quotes = R"(""")";
  if (!text.starts_with(quotes)) return text[0] == '"' ? template_length(text, "${") : 0;
  return std::min(text.find_first_not_of('"', length_through(text, quotes, 3)), text.size());
}

bool is_template(std::string_view /*prefix*/, std::string_view string) {
  return contains(string, "${");
}

/// With type parameters or a receiver before its name, as in `fun <T> List<T>.second(`.
bool names_function(const TokenView& at, std::size_t name) {
  constexpr std::size_t longest = 40;
  if (at[name + 1] != "(") return false;
  for (std::size_t i = name - 1; name - i < longest; --i) {
    if (at[i] == "fun") return true;
    if (!at.is_word(i) && !is_one_of(at[i], {".", ",", "<", ">", "?", "*", ":"})) break;
  }
  return false;
}

std::size_t read_import(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "import") return i;
  const int line = at.line(i);
  Import& import = imports.emplace_back(Import{at.dotted(++i), line});
  if (at[i] == "as") import.alias = at[i + 1];
  return i - 1;
}

Syntax syntax() {
  return {.nests_comments = true,
          .special_string = raw_or_template,
          .holds_code = is_template,
          .has_implicit_this = true,
          .calls_with_block = true,
          .type_words = {"class", "interface", "object"},
          .function_words = {"fun"},
          .names_function = names_function,
          .read_import = read_import,
          .implicit_namespaces =
              split_words("kotlin collections comparisons io ranges sequences text lang"),
          .preamble_lines = {"import", "package"},
          .keywords =
              split_words("fun val var class object do when in is until downTo true false null"),
          .narrower = {{"Long", "Int"}, {"Double", "Float"}, {"LongArray", "IntArray"}}};
}

std::vector<Shortcut> class_archive(const Recipe& recipe, Bytes memory) {
  if (recipe.toolchain.program.filename() != "java") return {};
  Shortcut shortcut = shortcut_from(recipe, memory, "Main.kt", recipe.language->check);
  shortcut.command.insert(shortcut.command.begin() + 1, "-XX:ArchiveClassesAtExit=out/shortcut");
  shortcut.name = std::string(shortcut_mark) + ".jsa";
  shortcut.runtime_flags = {"-XX:SharedArchiveFile=" + shortcut.name, "-Xshare:on",
                            "-Xlog:disable"};
  return {shortcut};
}

}  // namespace

const Family& family() {
  static const Family made{
      .name = "kotlin",
      .title = "Kotlin",
      .extensions = {".kt"},
      .icpc_code = "kotlin",
      .editor_mode = "text/x-kotlin",
      .starter = embedded::kotlin_starter_txt,
      .program_stem = "Main",
      .function_stem = "Solution",
      .is_rare = true,
      .syntax = syntax(),
      .building = {.lay_out = lay_out_classes,
                   .shortcuts = class_archive,
                   .with_assertions = {"-enableassertions"}},
      .functions = Functions{.declaration = declaration,
                             .starter = function_starter,
                             .definitions = definitions,
                             .containers = {"[]", "Array", "List", "MutableList", "ArrayList"},
                             .prefers_class = true},
      .hints = {.read_trace = java::read_trace}};
  return made;
}

}  // namespace grader::kotlin
