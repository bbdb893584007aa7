#include "server/versions/snapshot.hpp"

#include "problems/formats/package.hpp"
#include "problems/formats/reader.hpp"
#include "problems/model/handed_in.hpp"
#include "server/versions/stored_encodings.hpp"
#include "support/base/hash.hpp"
#include "support/config/yaml_text.hpp"

namespace grader::server {
namespace {

class Collector {
 public:
  explicit Collector(const FoundProblem& found) : problem_(found.problem), set_(found.set) {}

  NamedFiles collect(const Config& config) {
    const std::string home = (set_ ? "problems/" : "problem/") + problem_.id;
    if (!problem_.origin.is_package) {
      add_tree(problem_.folder, home, 0);
    } else {
      for (const auto& [name, file] : Package(problem_.folder, problem_.folder).contents())
        files_[home + "/" + name] = file;
    }
    // A folder's listing leaves out a name such as `.env`.
    for (const NamedFiles* files : own_files(problem_)) {
      for (const auto& [name, file] : *files)
        files_[home / file.lexically_relative(problem_.folder)] = file;
    }
    for (const Tool* tool : tools_of(problem_)) {
      for (const fs::path& file : is_folder(tool->source) ? tool->files : std::vector{tool->source})
        add_outside(file, tool->source.parent_path());
      for (const fs::path& folder : tool->header_folders) add_headers(folder);
      const std::optional<fs::path>& testlib = tool->testlib ? tool->testlib : config.testlib;
      if (testlib) files_.emplace("testlib.h", *testlib);
    }
    return files_;
  }

 private:
  void add_tree(const fs::path& place, const std::string& path, int depth) {
    constexpr int deepest = 32;
    constexpr std::size_t most_entries = 200'000;
    if (depth > deepest || ++entries_ > most_entries) {
      throw InputError(
          tr("{} holds too many files, or a link that loops", problem_.folder.string()));
    }
    if (is_file(place)) files_[path] = place;
    for (const std::string& name : is_folder(place) ? list_names(place) : Strings{}) {
      if (name != "__pycache__") add_tree(place / name, path + "/" + name, depth + 1);
    }
  }

  bool is_own(const fs::path& path) const { return is_beneath(resolve(path), problem_.folder); }

  /// `folder` is a reference/ or a generators/, unless it is the problem's own.
  void add_outside(const fs::path& file, const fs::path& folder) {
    if (is_own(folder)) return;
    const bool is_in_set = set_ && resolve(folder.parent_path()) == resolve(*set_);
    files_[fs::path(is_in_set ? "" : "bundled") / file.lexically_relative(folder.parent_path())] =
        file;
  }

  void add_headers(const fs::path& folder) {
    if (!searched_.insert(folder).second || !is_folder(folder)) return;
    for (const fs::path& entry : list_folder(folder)) {
      for (const fs::path& file : is_folder(entry) ? list_folder(entry) : std::vector{entry}) {
        if (is_header(file)) add_outside(file, folder);
      }
    }
  }

  const Problem& problem_;
  const std::optional<fs::path>& set_;
  NamedFiles files_;
  std::set<fs::path> searched_;
  std::size_t entries_ = 0;
};

}  // namespace

std::string judging_settings(const fs::path& file) {
  const Node settings = Node::load(file, listed_encoding(file).value_or(Encoding{"ISO-8859-1"}));
  const Node defaults = default_settings();
  std::string text;
  for (const char* key : {"limits", "languages"}) {
    const Node* section = settings.find(key);
    if (section != nullptr && !defaults.at(key).includes(*section))
      text += fmt::format("{}: {}\n", key, as_yaml(*section));
  }
  return text;
}

std::string digest_of(const Manifest& files) {
  Hasher hasher;
  for (const auto& [path, digest] : files) hasher.add(path).add(digest);
  return hasher.digest();
}

std::vector<const Tool*> tools_of(const Problem& problem) {
  std::vector<const Tool*> tools;
  for (const auto* solution : {&problem.reference, &problem.brute_force}) {
    if (*solution) tools.push_back(&**solution);
  }
  for (const Checker* checker : problem.checkers()) tools.push_back(&checker->tool);
  for (const Validator& validator : problem.validators) tools.push_back(&validator.tool);
  for (const GeneratedInput& input : problem.generators) tools.push_back(&input.generator);
  for (const Test& test : problem.tests) {
    if (const auto* input = std::get_if<GeneratedInput>(&test.input))
      tools.push_back(&input->generator);
  }
  return tools;
}

VersionFiles snapshot_of(const FoundProblem& found, const std::optional<fs::path>& settings,
                         const Config& config, const fs::path& scratch) {
  NamedFiles files = Collector(found).collect(config);
  std::string text = settings ? judging_settings(*settings) : "";
  // Only where it matters, so that changing the setting makes no new version of other problems.
  const auto needs_encoding = [](const auto& named) {
    return has_odd_bytes(open_file(named.second));
  };
  const std::string& encoding = found.problem.encoding.name;
  if (std::any_of(files.begin(), files.end(), needs_encoding))
    text += fmt::format("encoding: {}\n", encoding.empty() ? "utf-8" : encoding);
  if (!text.empty()) write_file(files["config.yaml"] = scratch / random_name(), text);
  VersionFiles snapshot{{"", found.problem.id}, {}};
  Hasher own;
  for (const auto& [path, file] : files) {
    const std::string digest = digest_of(open_file(file));
    snapshot.version.files[path] = digest;
    snapshot.files[digest] = file;
    if (path.starts_with("problem") || (path.starts_with("reference/") && !is_header(path)))
      own.add(path).add(digest);
  }
  snapshot.version.digest = digest_of(snapshot.version.files);
  snapshot.own_files = own.digest();
  return snapshot;
}

Problem read_snapshot(const fs::path& root, const std::string& id) {
  const bool has_set = is_folder(root / "problems");
  StoredEncodings encodings = stored_encodings(root);
  Problem problem =
      read_problem(root / (has_set ? "problems" : "problem") / id,
                   has_set ? std::optional(root) : std::nullopt, root / "bundled", encodings.usual);
  problem.test_encodings = std::move(encodings.tests_judged);
  return problem;
}

}  // namespace grader::server
