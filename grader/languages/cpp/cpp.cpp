#include "languages/cpp/cpp.hpp"

#include "embedded/cpp_starter_c_txt.hpp"
#include "embedded/cpp_starter_txt.hpp"
#include "languages/compiler.hpp"
#include "languages/cpp/functions.hpp"
#include "languages/cpp/hints.hpp"
#include "languages/cpp/libraries.hpp"
#include "languages/cpp/precompiled.hpp"
#include "languages/cpp/repairing.hpp"

namespace grader::cpp {
namespace {

std::size_t raw_string(std::string_view text) {
  constexpr std::size_t longest_opening = 19;
  if (!text.starts_with("R\"")) return 0;
  const std::size_t open = text.substr(0, longest_opening).find('(');
  if (open == std::string_view::npos) return 0;
  return length_through(text, ")" + std::string(text.substr(2, open - 2)) + "\"", open);
}

std::size_t read_include(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  if (at[i] != "#" || at[i + 1] != "include") return i;
  std::string name = at.is(i + 2, Token::Kind::string) ? at.unquoted(i + 2) : "";
  for (std::size_t j = i + 3;
       at[i + 2] == "<" && at[j] != ">" && at[j] != "#" && at.line(j) == at.line(i); ++j)
    name += at[j];
  imports.push_back({name, at.line(i)});
  return i;
}

Syntax c_syntax() {
  return {.has_preprocessor = true,
          .has_generics = false,
          .types_come_first = true,
          .has_implicit_this = true,
          .type_words = {"class", "struct", "enum"},
          .function_words = {},
          .body_starts = {"{"},
          .read_import = read_include,
          .narrower = {{"long", "int"},
                       {"int", "short"},
                       {"double", "float"},
                       {"int64_t", "int32_t"},
                       {"uint64_t", "uint32_t"},
                       {"int32_t", "int16_t"},
                       {"__int128", "long long"},
                       {"LLONG_MAX", "INT_MAX"}}};
}

Syntax cpp_syntax() {
  Syntax syntax = c_syntax();
  syntax.special_string = raw_string;
  syntax.has_generics = true;
  syntax.has_iterators = true;
  syntax.body_starts = {"{", "const", "noexcept", "override", "try"};
  syntax.preamble_statements = {"using"};
  return syntax;
}

/// Over 2 GiB of static arrays is a matter of memory, not a compile error.
RunResult compile(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  RunRequest request = compiler.request_for(recipe);
  RunResult result = compiler.run(request, *recipe.language, stop);
  if (result.outcome != Outcome::failed ||
      !contains(result.errors, "relocation truncated to fit: R_X86_64")) {
    return result;
  }
  std::erase(request.command, "-static");  // the static C library cannot reach that far
  request.command.emplace_back("-mcmodel=medium");
  return compiler.run(request, *recipe.language, stop);
}

}  // namespace

const Family& c_family() {
  static const Family made{.name = "c",
                           .title = "C",
                           .extensions = {".c"},
                           .icpc_code = "c",
                           .editor_mode = "text/x-csrc",
                           .starter = embedded::cpp_starter_c_txt,
                           .compared_with = &family(),  // C is often handed in as C++
                           .syntax = c_syntax(),
                           .building = {.compile = compile,
                                        .no_warnings = {"-w"},
                                        .check_only = {"-fsyntax-only"},
                                        .link = link_libraries},
                           .functions = c_functions(),
                           .hints = c_hints(),
                           .repairing = &c_repairing()};
  return made;
}

const Family& family() {
  static const Family made{.name = "cpp",
                           .title = "C++",
                           .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
                           .icpc_code = "cpp",
                           .editor_mode = "text/x-c++src",
                           .starter = embedded::cpp_starter_txt,
                           .syntax = cpp_syntax(),
                           .building = {.compile = compile,
                                        .shortcuts = precompiled_headers,
                                        .precompiles_headers = true,
                                        .no_warnings = {"-w"},
                                        .check_only = {"-fsyntax-only"},
                                        .link = link_libraries},
                           .functions = cpp_functions(),
                           .hints = cpp_hints(),
                           .repairing = &repairing()};
  return made;
}

}  // namespace grader::cpp
