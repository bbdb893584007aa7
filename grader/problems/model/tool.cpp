#include "problems/model/tool.hpp"

#include <set>

#include "languages/family.hpp"
#include "languages/toolchain.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

/// Its files are not executable until they are laid out for a run, so `build` is handed to the
/// interpreter that it names. A checker may change its folder, so it is told the whole of a path.
const Language& script_language() {
  static const Language language = [] {
    Language made;
    made.id = made.name = "script";
    made.extensions = {""};
    made.toolchain = "g++";
    made.compile = {"/bin/sh", "-c", R"(cp -R {folder}/. out && cd out || exit
      if [ -f build ]; then
        read -r first <build
        case $first in '#!'*) ${first#??} ./build ;; *) sh ./build ;; esac || exit
      fi
      [ -f run ] || { echo 'build made no file named run'; exit 1; })"};
    made.run = {"/bin/sh", "-c", R"(for word; do
        case $word in out/*) word=$PWD/$word ;; {folder}/*) word=${PWD%/*}/${word#../} ;; esac
        set -- "$@" "$word"
        shift
      done
      exec "${PWD%/*}/program/run" "$@")",
                "run"};
    made.is_script = true;
    return made;
  }();
  return language;
}

Submission read_scripted(const Tool& tool, const Config& config) {
  Submission program{{}, &script_language()};
  for (const fs::path& file : tool.files) {
    std::string bytes = read_file(file, config.compiler_limits.disk);
    if (!contains(bytes, {"\0", 1})) bytes = read_source(file, config.compiler_limits.disk, config);
    program.files.push_back({file.lexically_relative(tool.source), std::move(bytes)});
  }
  std::stable_partition(program.files.begin(), program.files.end(), [](const SourceFile& file) {
    return file.name == "build" || file.name == "run";
  });
  return program;
}

Submission read_sources(const Tool& tool, const Config& config) {
  const auto named = tool.language.empty() ? std::nullopt : std::optional(tool.language);
  const Language* language = language_of(tool, config);
  if (tool.files.empty() || language == nullptr)
    return read_submission({tool.source}, named, config);
  std::vector<fs::path> sources = tool.files;
  std::erase_if(sources, [&](const fs::path& file) {
    return !written_in(file, *language) &&
           !(is_header(file) && syntax_of(*language).has_preprocessor);
  });
  if (sources.empty()) {
    throw InputError(tr("{} holds no {} source file", tool.source.string(), language->name));
  }
  Submission program = read_submission(sources, named, config);
  add_data_files(program, tool.files, tool.source, config.source_limit);
  const auto entry =
      std::find_if(program.files.begin(), program.files.end(), [&](const SourceFile& file) {
        return file.name == tool.entry || fs::path(file.name).stem() == tool.entry;
      });
  if (entry != program.files.end()) std::rotate(program.files.begin(), entry, entry + 1);
  return program;
}

/// Adds the headers in `folder` and in the folders directly inside it.
void add_headers(const fs::path& folder, Submission& program, const Config& config) {
  if (!is_folder(folder)) return;
  std::set<std::string> present;
  for (const SourceFile& file : program.files) present.insert(file.name);
  for (const fs::path& entry : list_folder(folder)) {
    for (const fs::path& file : is_folder(entry) ? list_folder(entry) : std::vector{entry}) {
      const std::string name = file.lexically_relative(folder);
      if (!is_header(file) || present.contains(name)) continue;
      program.files.push_back({name, read_source(file, config.source_limit, config), true});
    }
  }
}

void add_testlib(const Tool& tool, Submission& program, const Config& config) {
  bool needed = false;
  for (const SourceFile& file : program.files) {
    if (fs::path(file.name).filename() == "testlib.h") return;
    needed |= !file.support && uses_testlib(file.text);
  }
  if (!needed) return;
  const std::optional<fs::path>& header = tool.testlib ? tool.testlib : config.testlib;
  if (!header) {
    throw InputError(
        tr("{} needs testlib.h; put that beside it, or name it in config.yaml as "
           "testlib: PATH",
           tool.source.string()));
  }
  program.files.push_back({"testlib.h", read_source(*header, mebibytes(4), config), true});
}

}  // namespace

std::string with_constants(std::string_view text,
                           const std::shared_ptr<const Constants>& constants) {
  constexpr std::size_t longest_name = 300;
  std::string result;
  for (std::size_t start = 0; constants && (start = text.find("{{")) != std::string_view::npos;) {
    const std::size_t length = text.substr(start + 2, longest_name).find("}}");
    const auto found = length == std::string_view::npos
                           ? constants->end()
                           : constants->find(std::string(text.substr(start + 2, length)));
    const bool known = found != constants->end();
    result.append(text.substr(0, start)).append(known ? found->second : "{");
    text.remove_prefix(start + (known ? length + 4 : 1));
  }
  return result.append(text);
}

bool uses_testlib(std::string_view source) {
  for (const std::string_view line : split_lines(source)) {
    if (trim(line).starts_with('#') && contains_any(line, {"testlib.h\"", "testlib.h>"}))
      return true;
  }
  return false;
}

const Language* language_of(const Tool& tool, const Config& config) {
  if (tool.scripted) return &script_language();
  for (const Language& language : config.languages) {
    if (language.id == tool.language || is_one_of(tool.language, language.aliases))
      return &language;
  }
  if (!tool.language.empty()) return nullptr;
  for (const fs::path& file : tool.files.empty() ? std::vector{tool.source} : tool.files) {
    if (const Language* language = config.language_of(file)) return language;
  }
  return nullptr;
}

bool is_supported(const Tool& tool, const Config& config) {
  const Language* language = language_of(tool, config);
  return language != nullptr &&
         (!family_of(*language).is_rare || is_installed(config.toolchains.at(language->toolchain)));
}

Submission read_tool(const Tool& tool, const Config& config) {
  Submission program = tool.scripted ? read_scripted(tool, config) : read_sources(tool, config);
  for (SourceFile& file : program.files) file.text = with_constants(file.text, tool.constants);
  for (auto& [name, text] : program.data) text = with_constants(text, tool.constants);
  if (!tool.scripted && !syntax_of(*program.language).has_preprocessor) return program;
  for (const fs::path& folder : tool.header_folders) add_headers(folder, program, config);
  for (const fs::path& header : tool.headers) {
    const auto is_same = [&](const SourceFile& file) { return file.name == header.filename(); };
    if (std::none_of(program.files.begin(), program.files.end(), is_same))
      program.files.push_back(
          {header.filename(),
           with_constants(read_source(header, mebibytes(4), config), tool.constants), true});
  }
  add_testlib(tool, program, config);
  return program;
}

}  // namespace grader
