#include "languages/go/go.hpp"

#include "embedded/go_starter_txt.hpp"
#include "languages/go/library.hpp"

namespace grader::go {
namespace {

RunResult compile(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  RunRequest request = compiler.request_for(recipe);
  if (needs_library(recipe)) lend_library(request, library_for(compiler, recipe, stop));
  return compiler.run(request, *recipe.language, stop);
}

void prepare(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  if (needs_library(recipe)) library_for(compiler, recipe, stop);
}

Trace read_trace(Lines lines, const Submission& submission) {
  lines = from_last(lines, [](auto line) {
    return line.starts_with("panic: ") || line.starts_with("fatal error: ");
  });
  return lines.empty() ? Trace{} : Trace{lines[0], places_in(lines, submission), "panic"};
}

}  // namespace

const Family& family() {
  static const Family made{.name = "go",
                           .title = "Go",
                           .extensions = {".go"},
                           .compiler = "go",
                           .editor_mode = "text/x-go",
                           .starter = embedded::go_starter_txt,
                           .syntax = {.narrower = {{"int64", "int32"}}},
                           .building = {.compile = compile, .prepare = prepare},
                           .hints = {.read_trace = read_trace}};
  return made;
}

}  // namespace grader::go
