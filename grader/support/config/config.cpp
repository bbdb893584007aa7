#include "support/config/config.hpp"

#include <cmath>

#include "embedded/default_config.hpp"
#include "support/base/display.hpp"
#include "support/config/document.hpp"

namespace grader {
namespace {

std::string text_or_empty(const Node& map, const std::string& key) {
  return map.find(key) == nullptr ? "" : map.at(key).text();
}

Strings texts_or_none(const Node& map, const std::string& key) {
  return map.find(key) == nullptr ? Strings{} : map.at(key).texts();
}

template <typename Unit>
Allowance<Unit> read_allowance(const Node* node, Unit (Node::*read)() const) {
  Allowance<Unit> allowance;
  if (node == nullptr) return allowance;
  node->allow_only({"factor", "extra"});
  if (const Node* factor = node->find("factor")) allowance.factor = factor->number(0.01, 1000);
  const Node* extra = node->find("extra");
  if (extra != nullptr && extra->text() != "0" && extra->text() != "0s") {
    allowance.extra = (extra->*read)();
  }
  return allowance;
}

Limits read_limits(const Node& node, Limits limits) {
  if (const Node* value = node.find("time")) limits.time = value->duration();
  if (const Node* value = node.find("memory")) limits.memory = value->bytes();
  if (const Node* value = node.find("output")) limits.output = value->bytes();
  if (const Node* value = node.find("disk")) limits.disk = value->bytes();
  if (const Node* value = node.find("processes")) limits.processes = value->integer(1, 4096);
  return limits;
}

void read_all_limits(const Node& node, Config& config) {
  node.allow_only({"time", "memory", "output", "disk", "processes", "source", "wall", "compiler",
                   "tools", "checker", "explanation", "hints"});
  config.explanation_time = node.at("explanation").duration();
  config.hints_time = node.at("hints").duration();
  config.limits = read_limits(node, {});
  for (const char* group : {"compiler", "tools", "checker"}) {
    node.at(group).allow_only({"time", "memory", "output", "disk", "processes"});
  }
  config.compiler_limits = read_limits(node.at("compiler"), config.limits);
  config.tool_limits = read_limits(node.at("tools"), config.limits);
  config.checker_limits = read_limits(node.at("checker"), config.limits);
  config.source_limit = node.at("source").bytes();
  config.wall = read_allowance(&node.at("wall"), &Node::duration);
}

void read_sandbox(const Node& node, Config& config) {
  node.allow_only({"mode", "cgroups", "landlock_abi", "paths"});
  const Node& mode = node.at("mode");
  if (mode.text() == "none") {
    throw mode.error(tr("running without protection takes the flag --sandbox none"));
  }
  mode.choice({"auto", "namespaces", "landlock", "uid"});
  config.sandbox_mode = mode.text();
  node.at("cgroups").choice({"auto", "off"});
  config.sandbox_cgroups = node.at("cgroups").text();
  const Node& abi = node.at("landlock_abi");
  if (abi.text() != "auto") config.highest_landlock_abi = abi.integer(0, 1000);
  config.sandbox_paths = node.at("paths").texts();
}

ToolchainConfig read_toolchain(const Node& node) {
  node.allow_only(
      {"command", "version", "locate", "paths", "install", "package", "runtime", "folders"});
  ToolchainConfig toolchain{.command = node.at("command").text(),
                            .version = texts_or_none(node, "version"),
                            .locate = texts_or_none(node, "locate"),
                            .paths = texts_or_none(node, "paths"),
                            .install = text_or_empty(node, "install"),
                            .package = text_or_empty(node, "package"),
                            .runtime = text_or_empty(node, "runtime"),
                            .folders = {}};
  if (const Node* folders = node.find("folders")) {
    for (const auto& [name, patterns] : folders->entries())
      toolchain.folders[name.text()] = patterns.texts();
  }
  return toolchain;
}

Strings keys_of(const Node& map) {
  Strings keys;
  for (const Node::Entry& entry : map.entries()) keys.push_back(entry.key.text());
  return keys;
}

Strings families_among(const Node& languages) {
  Strings names;
  for (const auto& [id, language] : languages.entries()) {
    const std::string& name = language.at("family").text();
    if (!is_one_of(name, names)) names.push_back(name);
  }
  names.emplace_back("other");
  return names;
}

Language read_language(const std::string& id, const Node& node, const Node& root,
                       const Strings& family_names) {
  node.allow_only({"name",      "family",        "extensions",     "yields",
                   "aliases",   "toolchain",     "standard",       "compile",
                   "sanitize",  "uncaught",      "linkers",        "precompiled_headers",
                   "run",       "environment",   "fallback",       "time",
                   "memory",    "out_of_memory", "stack_overflow", "thread_crash",
                   "too_large", "quick_start",   "check"});
  Language language;
  language.id = id;
  language.name = node.find("name") == nullptr ? id : node.at("name").text();
  if (const Node* family = node.find("family")) {
    family->choice(family_names);
    language.family = family->text();
  }
  language.extensions = node.at("extensions").texts();
  language.aliases = texts_or_none(node, "aliases");
  node.at("toolchain").choice(keys_of(root.at("toolchains")));
  language.toolchain = node.at("toolchain").text();
  language.command =
      fs::path(root.at("toolchains").at(language.toolchain).at("command").text()).filename();
  language.standard = text_or_empty(node, "standard");
  language.compile = texts_or_none(node, "compile");
  language.sanitize = texts_or_none(node, "sanitize");
  language.uncaught = texts_or_none(node, "uncaught");
  language.linkers = texts_or_none(node, "linkers");
  language.precompiled_headers = texts_or_none(node, "precompiled_headers");
  language.run = node.at("run").texts();
  for (const char* key : {"extensions", "run"}) {
    if (!node.at(key).items().empty()) continue;
    throw node.at(key).error(tr("'{}' cannot be empty", key));
  }
  if (const Node* words = node.find("quick_start")) {
    for (const auto& [word, replacement] : words->entries()) {
      language.quick_start[word.text()] = replacement.text();
    }
  }
  language.environment = texts_or_none(node, "environment");
  language.fallback = text_or_empty(node, "fallback");
  if (!language.fallback.empty()) node.at("fallback").choice(keys_of(root.at("languages")));
  language.time = read_allowance(node.find("time"), &Node::duration);
  language.memory = read_allowance(node.find("memory"), &Node::bytes);
  language.out_of_memory = texts_or_none(node, "out_of_memory");
  language.too_large = texts_or_none(node, "too_large");
  language.stack_overflow = texts_or_none(node, "stack_overflow");
  language.thread_crash = texts_or_none(node, "thread_crash");
  language.check = text_or_empty(node, "check");
  return language;
}

ClientLimits read_clients(const Node& node) {
  node.allow_only({"most", "queued", "per_minute", "storage", "keep_hours", "callback_hosts"});
  const Node& most = node.at("most");
  most.allow_only({"time", "memory", "output", "disk", "processes"});
  return {{most.at("time").duration(), most.at("memory").bytes(), most.at("output").bytes(),
           most.at("disk").bytes(), most.at("processes").integer(1, 4096)},
          node.at("queued").integer(1, 100'000),
          node.at("per_minute").integer(1, 1'000'000),
          node.at("storage").bytes(),
          std::chrono::hours(node.at("keep_hours").integer(1, 10'000)),
          node.at("callback_hosts").texts()};
}

ServerLimits read_server(const Node& node) {
  node.allow_only({"queued", "per_minute", "failed_logins", "connections", "upload", "patience",
                   "proxies", "job_deadline", "job_tries", "clients"});
  constexpr int most = 1'000'000;
  return {node.at("queued").integer(1, most),
          node.at("per_minute").integer(1, most),
          node.at("failed_logins").integer(1, most),
          node.at("connections").integer(8, most),
          node.at("upload").bytes(),
          node.at("patience").duration(),
          node.at("proxies").texts(),
          std::max<Duration>(node.at("job_deadline").duration(), std::chrono::seconds(1)),
          node.at("job_tries").integer(1, 100),
          read_clients(node.at("clients"))};
}

Node checked(Node file) {
  file.check_schema();
  file.allow_only({"schema", "limits", "sandbox", "cache", "toolchains", "languages", "sources",
                   "testlib", "server", "encoding"});
  return file;
}

/// Empty if it is the built-in file, as the bundled set's is, which would be slow to parse again.
std::optional<Node> load_settings(const fs::path& file, const Encoding& encoding) {
  if (is_file(file) && read_file(file, mebibytes(4)) == embedded::default_config)
    return std::nullopt;
  return checked(Node::load(file, encoding));
}

/// A relative path starts at the file that gives it.
fs::path path_in(const Node& node, const fs::path& file) {
  const std::string& text = node.text();
  if (text.starts_with("~/")) return resolve(environment("HOME") + text.substr(1));
  return resolve(resolve(file).parent_path() / text);
}

void read_testlib(const Node& settings, const fs::path& file, Config& config) {
  const Node* node = settings.find("testlib");
  if (node == nullptr) return;
  const fs::path path = path_in(*node, file);
  config.testlib = path.filename() == "testlib.h" ? path : path / "testlib.h";
  if (is_file(*config.testlib)) return;
  throw node->error(tr("there is no {}", config.testlib->string()));
}

/// A problem set may come from anyone, so it has no say in what runs outside the sandbox, or in
/// what can be seen from inside.
void overlay_set(Node& root, const fs::path& file, Config& config, const Log& log) {
  std::optional<Node> loaded = load_settings(file, config.encoding);
  if (!loaded) return;
  Node& set = *loaded;
  read_testlib(set, file, config);
  for (const char* key : {"sandbox", "cache", "toolchains"}) {
    const Node* section = set.find(key);
    if (section != nullptr && !root.at(key).includes(*section)) {
      log.warn(section
                   ->error(tr("a problem set cannot change '{}', so it is ignored; put it in your "
                              "own configuration or pass --config",
                              key))
                   .message());
    }
    set.erase(key);
  }
  root.overlay(set);
}

}  // namespace

Duration apply(const Allowance<Duration>& allowance, Duration limit) {
  return std::chrono::round<Duration>(limit * allowance.factor) + allowance.extra;
}

Bytes apply(const Allowance<Bytes>& allowance, Bytes limit) {
  return Bytes{std::llround(static_cast<double>(limit.count) * allowance.factor)} + allowance.extra;
}

const Language& Config::language(std::string_view name) const {
  Strings ids;
  for (const Language& candidate : languages) {
    if (candidate.id == name) return candidate;
    ids.push_back(candidate.id);
  }
  const std::string wanted = lower_case(name);
  for (const Language& candidate : languages) {
    if (candidate.id == wanted || is_one_of(wanted, candidate.aliases)) return candidate;
  }
  throw InputError(tr("unknown language '{}'{}", shorten(name, 100), suggestion(name, ids)));
}

const Language* Config::language_of(const fs::path& file) const {
  const std::string extension = file.extension();
  for (const std::string& spelling : {extension, lower_case(extension)}) {
    for (const Language& candidate : languages) {
      if (is_one_of(spelling, candidate.extensions)) return &candidate;
    }
  }
  return nullptr;
}

Allowance<Duration> read_time_allowance(const Node& node) {
  return read_allowance(&node, &Node::duration);
}

Allowance<Bytes> read_memory_allowance(const Node& node) {
  return read_allowance(&node, &Node::bytes);
}

std::optional<Encoding> listed_encoding(const fs::path& file) {
  // The name is ASCII, which Latin-1 gets right in any file.
  const auto settings = is_file(file) ? load_settings(file, {"ISO-8859-1"}) : std::nullopt;
  const Node* name = settings ? settings->find("encoding") : nullptr;
  if (name == nullptr) return std::nullopt;
  const std::string& spelling = name->text();
  try {
    return Encoding::named(spelling);
  } catch (const InputError& error) {
    throw name->error(error.message());
  }
}

std::vector<fs::path> listed_sources(const fs::path& file, const Encoding& encoding) {
  const std::optional<Node> settings = load_settings(file, encoding);
  const Node* listed = settings ? settings->find("sources") : nullptr;
  if (listed == nullptr) return {};
  std::vector<fs::path> folders;
  for (const Node& item :
       listed->kind() == Node::Kind::scalar ? std::vector{*listed} : listed->items()) {
    if (item.kind() == Node::Kind::map) item.allow_only({"path"});
    folders.push_back(path_in(item.kind() == Node::Kind::map ? item.at("path") : item, file));
    if (is_folder(folders.back())) continue;
    throw item.error(tr("the source {} is not a folder", folders.back().string()));
  }
  return folders;
}

Node default_settings() {
  return Node::parse(std::string(embedded::default_config), "(built-in config.yaml)");
}

Config load_config(const std::optional<fs::path>& set_file,
                   const std::optional<fs::path>& user_file, const Log& log,
                   const Encoding& encoding) {
  Node root = default_settings();
  const Strings built_in = keys_of(root.at("languages"));
  const Strings family_names = families_among(root.at("languages"));
  Config config;
  config.encoding = encoding;
  if (set_file) overlay_set(root, *set_file, config, log);
  if (user_file) {
    const Node own = checked(Node::load(*user_file, encoding));
    read_testlib(own, *user_file, config);
    root.overlay(own);
  }
  read_all_limits(root.at("limits"), config);
  read_sandbox(root.at("sandbox"), config);
  config.server = read_server(root.at("server"));
  root.at("cache").allow_only({"size"});
  config.cache_size = root.at("cache").at("size").bytes();
  for (const auto& [key, value] : root.at("toolchains").entries()) {
    config.toolchains[key.text()] = read_toolchain(value);
  }
  std::vector<Language> last;
  for (const auto& [key, value] : root.at("languages").entries()) {
    if (value.find("toolchain") == nullptr && value.find("run") == nullptr) {
      throw key.error(tr("unknown language '{}'{} (a new one needs extensions, toolchain and run)",
                         key.text(), suggestion(key.text(), built_in)));
    }
    const Node* yields = value.find("yields");
    (yields != nullptr && yields->choice({"false", "true"}) == 1 ? last : config.languages)
        .push_back(read_language(key.text(), value, root, family_names));
  }
  config.languages.insert(config.languages.end(), last.begin(), last.end());
  return config;
}

}  // namespace grader
