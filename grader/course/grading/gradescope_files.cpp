#include "course/grading/handout.hpp"
#include "course/grading/needed_packages.hpp"
#include "problems/formats/package.hpp"
#include "support/config/yaml_text.hpp"

namespace grader {
namespace {

constexpr Bytes largest_file = mebibytes(256);

/// A file, or all beneath a folder but the names in `skipped`.
void add_tree(const fs::path& place, const std::string& path, const Strings& skipped,
              std::vector<ZipEntry>& files) {
  if (is_file(place)) {
    files.push_back({path, read_file(place, largest_file), access(place.c_str(), X_OK) == 0});
  }
  for (const fs::path& entry : is_folder(place) ? list_folder(place) : std::vector<fs::path>{}) {
    const std::string name = entry.filename();
    if (!is_one_of(name, skipped) && name != "__pycache__" &&
        !(is_one_of("_test.cpp", skipped) && name.ends_with("_test.cpp")))
      add_tree(entry, path + "/" + name, skipped, files);
  }
}

/// With its submissions, which may give its answers and its time limit.
void add_package(const Task& task, const std::string& path, std::vector<ZipEntry>& files) {
  const Problem& problem = task.problem;
  const Package package(problem.folder, problem.archive ? *problem.archive : problem.folder);
  NamedFiles contents = package.contents();
  if (const auto testlib = package.testlib() ? package.testlib() : task.config.testlib)
    contents.emplace("testlib.h", *testlib);
  for (const auto& [name, file] : contents)
    files.push_back({path + "/" + name, read_file(file, largest_file)});
}

/// Its settings lose the paths of this machine.
void add_set(const Task& task, const std::string& path, std::vector<ZipEntry>& files) {
  const fs::path& set = task.set.value();
  for (const char* part : {"reference", "generators"})
    add_tree(set / part, path + "/" + part, {"tests", "CMakeLists.txt"}, files);
  const Node settings =
      is_file(set / "config.yaml") ? Node::load(set / "config.yaml", task.config.encoding) : Node{};
  if (settings.find("sources") == nullptr && !task.config.testlib) {
    add_tree(set / "config.yaml", path + "/config.yaml", {}, files);
    return;
  }
  std::string text = "schema: 1\n";
  for (const auto& [key, value] : settings.entries()) {
    if (!is_one_of(key.text(), {"schema", "sources", "testlib"}))
      text += fmt::format("{}: {}\n", key.text(), as_yaml(value));
  }
  if (task.config.testlib) add_tree(*task.config.testlib, path + "/testlib.h", {}, files);
  files.push_back(
      {path + "/config.yaml", text + (task.config.testlib ? "testlib: testlib.h\n" : "")});
}

/// What the instructor's own settings and locale decide of a mark. A language with a toolchain of
/// its own stays behind, since that lies on this machine.
std::string carried_settings(const Assignment& assignment, const std::optional<fs::path>& file) {
  const Encoding& encoding = assignment.tasks.front().config.encoding;
  const Node own = file ? Node::load(*file, encoding) : Node{};
  std::string text = "schema: 1\n";
  const auto differs = [&](const Task& task) { return task.config.encoding.name != encoding.name; };
  if (std::none_of(assignment.tasks.begin(), assignment.tasks.end(), differs))
    text += fmt::format("encoding: {}\n", encoding.name.empty() ? "utf-8" : encoding.name);
  if (const Node* limits = own.find("limits")) text += "limits: " + as_yaml(*limits) + "\n";
  if (own.find("languages") == nullptr) return text;
  const Node usual = default_settings().at("toolchains");
  Strings languages;
  for (const auto& [id, language] : own.at("languages").entries()) {
    const Node* toolchain = language.find("toolchain");
    if (toolchain == nullptr || usual.find(toolchain->text()) != nullptr)
      languages.push_back(yaml_text(id.text()) + ": " + as_yaml(language));
  }
  return text + "languages: {" + join(languages, ", ") + "}\n";
}

/// The assignment again, with its problems at their places in the zip.
std::string relocated(const Assignment& assignment, const Strings& places) {
  std::string text = fmt::format("title: {}\nproblems:\n", yaml_text(assignment.title.en));
  const Node* listed = assignment.source ? &assignment.source->at("problems") : nullptr;
  for (std::size_t i = 0; i < places.size(); ++i) {
    text += "  - problem: " + yaml_text(places[i]) + "\n";
    const Node* item =
        listed != nullptr && listed->kind() == Node::Kind::list ? &listed->items()[i] : listed;
    if (item == nullptr || item->kind() != Node::Kind::map) continue;
    for (const auto& [key, value] : item->entries()) {
      if (key.text() != "problem") text += fmt::format("    {}: {}\n", key.text(), as_yaml(value));
    }
  }
  if (!assignment.source) return text;
  for (const auto& [key, value] : assignment.source->entries()) {
    if (!is_one_of(key.text(), {"title", "problems"}))
      text += fmt::format("{}: {}\n", key.text(), as_yaml(value));
  }
  return text;
}

void add_grader_source(const fs::path& home, std::vector<ZipEntry>& files) {
  for (const char* part :
       {"CMakeLists.txt", "config.yaml", "cmake", "grader", "generators", "scripts/grader"})
    add_tree(home / part, std::string("grader/") + part, {"e2e", "server", "tests", "_test.cpp"},
             files);
  // The grader looks for its bundled problems here.
  files.push_back({"grader/problems/README.md", "The assignment's problems are in ../../sets.\n"});
}

void add_release(const fs::path& file, std::vector<ZipEntry>& files) {
  files.push_back({"grader.tar.gz", read_file(file, largest_file)});
  if (!files.back().content.starts_with("\x1f\x8b") ||
      contains(file.filename().string(), "aarch64")) {
    throw InputError(tr("{} is not a release's archive for Gradescope, whose name ends in {}",
                        file.string(), "linux-x86_64.tar.gz"));
  }
}

std::string packages_for(const Assignment& assignment) {
  Strings needs;
  for (const Task& task : assignment.tasks) {
    for (const std::string& need : needed_packages(task)) {
      if (!is_one_of(need + "\n", needs)) needs.push_back(need + "\n");
    }
  }
  return join(needs, "");
}

}  // namespace

std::vector<ZipEntry> gradescope_files(const Assignment& assignment,
                                       const std::optional<fs::path>& own_settings,
                                       const fs::path& home,
                                       const std::optional<fs::path>& release) {
  std::vector<ZipEntry> files;
  for (const char* script : {"setup.sh", "run_autograder"})
    files.push_back(
        {script, read_file(home / "templates/gradescope" / script, largest_file), true});
  add_tree(home / "scripts/packages.sh", "grader/scripts/packages.sh", {}, files);
  if (release) {
    add_release(*release, files);
  } else {
    add_grader_source(home, files);
  }

  std::map<fs::path, std::string> sets;
  Strings places;
  for (const Task& task : assignment.tasks) {
    const auto [set, is_new] = sets.emplace(task.set.value_or(task.problem.folder),
                                            fmt::format("sets/{}", sets.size() + 1));
    if (is_new && task.set) add_set(task, set->second, files);
    places.push_back(set->second + (task.set ? "/problems/" : "/") + task.problem.id);
    if (!task.problem.origin.is_package) {
      add_tree(task.problem.folder, places.back(), {"submissions"}, files);
    } else {
      add_package(task, places.back(), files);
    }
  }
  files.push_back({"assignment.yaml", relocated(assignment, places)});
  files.push_back({"settings.yaml", carried_settings(assignment, own_settings)});
  files.push_back({"problems.txt", join(places, "\n") + "\n"});
  files.push_back({"packages.txt", packages_for(assignment)});
  return files;
}

}  // namespace grader
