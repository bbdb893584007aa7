#include "languages/csharp/csharp.hpp"

#include "embedded/csharp_starter_txt.hpp"
#include "languages/compiler.hpp"
#include "languages/csharp/layout.hpp"
#include "languages/csharp/syntax.hpp"
#include "languages/definitions.hpp"

namespace grader::csharp {
namespace {

/// The compiler knows no library but those that it is given, so it is given all of .NET's.
RunResult compile(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  RunRequest request = compiler.request_for(recipe);
  const auto folder = recipe.toolchain.folders.find("references");
  if (folder != recipe.toolchain.folders.end()) {
    request.command.push_back("-lib:" + folder->second);
    for (const fs::path& file : list_folder(folder->second)) {
      if (file.extension() == ".dll") request.command.push_back("-r:" + file.filename().string());
    }
  }
  return compiler.run(request, *recipe.language, stop);
}

/// A frame reads `at P.F() in /…/program/a.cs:line 3`. An exception that caused another follows it
/// after `--->`, and its frames come first.
Trace read_trace(Lines lines, const Submission& submission) {
  constexpr std::string_view start = "Unhandled exception. ";
  constexpr std::string_view cause = " ---> ";
  constexpr std::string_view folder = "/program/";
  lines = from_last(lines, [&](auto line) { return contains(line, start); });
  if (lines.empty()) return {};
  std::string_view heading = lines[0].substr(lines[0].find(start) + start.size());
  std::vector<std::string_view> frames;
  for (const std::string_view line : lines) {
    if (line.starts_with(cause)) heading = line.substr(cause.size());
    frames.push_back(contains(line, folder) ? line.substr(line.find(folder) + folder.size())
                                            : line);
  }
  return {without_package(heading), places_in(frames, submission, ":line ")};
}

}  // namespace

const Family& family() {
  static const Family made{
      .name = "csharp",
      .title = "C#",
      .extensions = {".cs"},
      .icpc_code = "csharp",
      .editor_mode = "text/x-csharp",
      .starter = embedded::csharp_starter_txt,
      .program_stem = "Program",
      .function_stem = "Solution",
      .is_rare = true,
      .syntax = syntax(),
      .modules = {.starts_program = starts_program},
      .building = {.lay_out = lay_out_project, .compile = compile},
      .functions =
          Functions{.declaration = declaration,
                    .starter = function_starter,
                    .definitions = typed_definitions,
                    .arguments = ArgumentFormat::rectangular,
                    .containers = {"[]", "[,]", "List", "IList", "IEnumerable", "ICollection"},
                    .prefers_class = true},
      .hints = {.read_trace = read_trace,
                // Optimised code blames any bad index on its method's first line.
                .exact_lines = {"-optimize-"},
                .slow_overflow = {"Stack overflow.\n"}}};
  return made;
}

}  // namespace grader::csharp
