#include "languages/go/library.hpp"

#include <set>

#include "languages/go/go.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader::go {
namespace {

constexpr const char* usual_go_packages = R"(
  bufio bytes cmp container/heap container/list container/ring errors fmt io io/ioutil log maps math
  math/big math/bits math/cmplx math/rand os reflect regexp runtime/debug slices sort strconv
  strings sync time unicode unicode/utf8)";

constexpr const char* go_cache_folder = "go-cache/";

Strings go_imports(std::string_view source) {
  Strings imports;
  bool importing = false;
  bool grouped = false;
  for (const Token& token : tokenize(source, family().syntax)) {
    if (token.text == "import") importing = true;
    if (!importing) continue;
    if (token.text == "(") grouped = true;
    const bool is_path = token.kind == Token::Kind::string && token.text.size() > 2;
    if (is_path) imports.emplace_back(token.text.substr(1, token.text.size() - 2));
    if (token.text == ")" || (is_path && !grouped)) importing = grouped = false;
  }
  return imports;
}

bool is_standard_go_package(const std::string& path, const Toolchain& toolchain) {
  const Strings steps = split_at(path, '/');
  return path.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789/") == std::string::npos &&
         path == join(steps, "/") && !path.starts_with("cmd") && !is_one_of("internal", steps) &&
         is_folder(toolchain.home() / "src" / path);
}

Recipe importing(const std::set<std::string>& packages, const Recipe& recipe) {
  std::string source = "package main\n";
  for (const std::string& package : packages) source += "import _ \"" + package + "\"\n";
  Recipe maker{recipe.language, recipe.toolchain, {}, std::nullopt, {}};
  maker.layout.main = "main.go";
  maker.layout.sources = {maker.layout.main};
  maker.layout.files[maker.layout.main] = source + "func main() {}\n";
  maker.key = Hasher()
                  .add("go library")
                  .add(recipe.toolchain.identity)
                  .add(maker.expand(recipe.language->compile, {}))
                  .add(maker.expand(recipe.language->environment, {}))
                  .add(source)
                  .digest();
  return maker;
}

std::set<std::string> standard_among(const Strings& paths, const Toolchain& toolchain) {
  std::set<std::string> packages;
  for (const std::string& path : paths) {
    if (is_standard_go_package(path, toolchain)) packages.insert(path);
  }
  return packages;
}

std::set<std::string> usual_packages_of(const Toolchain& toolchain) {
  return standard_among(split_words(usual_go_packages), toolchain);
}

/// The build cache that a compilation left in its packed working folder.
Blob library_in(const Blob& working_folder) {
  Files library;
  for (auto& [name, content] : unpack(working_folder)) {
    if (name.starts_with(go_cache_folder)) library[working_prefix + name] = std::move(content);
  }
  return pack(library).packed;
}

/// The limits that are set for submissions say nothing of what a toolchain's own library needs.
Limits ample_for_library(Limits limits) {
  limits.time = std::max<Duration>(limits.time, std::chrono::minutes(15));
  limits.memory = std::max(limits.memory, mebibytes(2048));
  limits.disk = std::max(limits.disk, mebibytes(1024));
  limits.processes = std::max(limits.processes, 512);
  return limits;
}

/// Builds what `importer` imports, on top of the common packages unless it imports those.
std::optional<Blob> build_packages(const Compiler& compiler, const Recipe& importer,
                                   const std::optional<Blob>& common, const std::stop_token& stop) {
  RunRequest request = compiler.request_for(importer);
  request.limits =
      with_wall_time(ample_for_library(compiler.config().compiler_limits), compiler.config());
  lend_library(request, common.value_or(Blob::of("")));
  request.returns = Returns::everything;
  const RunResult result = compiler.run(request, *importer.language, stop);
  if (result.outcome != Outcome::finished) {
    refuse_full_disk(result, request.limits.disk);
    // Not every folder of the library can be imported. The source's own compilation will say so.
    if (common && result.outcome == Outcome::failed) return std::nullopt;
    throw JudgeError(tr("cannot build Go's standard library on this machine: {}",
                        result.outcome == Outcome::failed
                            ? verbatim(shorten(trim(result.errors), 600))
                            : tr("it passed a limit")));
  }
  return library_in(result.returned);
}

}  // namespace

bool needs_library(const Recipe& recipe) {
  return recipe.toolchain.program.filename() == "go";
}

Blob library_for(const Compiler& compiler, const Recipe& recipe, const std::stop_token& stop) {
  std::set<std::string> packages = usual_packages_of(recipe.toolchain);
  const auto built = [&](const std::optional<Blob>& base, Compiler::Keep keep) {
    const Recipe importer = importing(packages, recipe);
    const auto make = [&] { return build_packages(compiler, importer, base, stop); };
    return compiler.library(importer.key, make, keep, stop);
  };
  const Blob common = built(std::nullopt, Compiler::Keep::always).value();
  const std::size_t usual = packages.size();
  for (const auto& [name, text] : recipe.layout.files) {
    if (name.ends_with(".go")) packages.merge(standard_among(go_imports(text), recipe.toolchain));
  }
  return packages.size() == usual ? common
                                  : built(common, Compiler::Keep::in_cache).value_or(common);
}

void lend_library(RunRequest& request, const Blob& library) {
  const Blob packed = Blob::writable();
  for (const Blob& part : {request.bundle.packed, library}) {
    part.for_each_piece([&](std::string_view piece) { packed.append(piece); });
  }
  packed.seal();
  request.bundle = {random_name(), packed};
  request.limits.disk = request.limits.disk + Bytes{library.size()};
  std::erase_if(request.environment,
                [](const std::string& setting) { return setting.starts_with("GOCACHE="); });
  request.environment.push_back(std::string("GOCACHE={work}/") + go_cache_folder);
}

}  // namespace grader::go
