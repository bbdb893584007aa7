#include "languages/rust/rust.hpp"

#include "embedded/rust_starter_txt.hpp"

namespace grader::rust {
namespace {

/// Rust gives its message below the place or, before 1.73, in quotes ahead of it. From 1.91 the
/// thread's number follows its name.
Trace read_trace(Lines lines, const Submission& submission) {
  constexpr std::string_view mark = " panicked at ";
  lines = from_last(lines,
                    [&](auto line) { return contains(line, "thread '") && contains(line, mark); });
  if (lines.empty()) return {};
  std::string_view said = lines[0].substr(lines[0].find(mark) + mark.size());
  if (said.starts_with('\'')) {
    said = said.substr(1, said.rfind("', ") - 1);
  } else if (lines.size() > 1) {
    said = lines[1];
  }
  return {said, places_in(lines, submission), "panic"};
}

}  // namespace

const Family& family() {
  static const Family made{.name = "rust",
                           .title = "Rust",
                           .extensions = {".rs"},
                           .compiler = "rustc",
                           .editor_mode = "text/x-rustsrc",
                           .starter = embedded::rust_starter_txt,
                           .syntax = {.narrower = {{"i64", "i32"}, {"u64", "u32"}}},
                           .modules = {.folder_file = "mod.rs"},
                           .building = {.no_warnings = {"-Awarnings"}},
                           .hints = {.read_trace = read_trace}};
  return made;
}

}  // namespace grader::rust
