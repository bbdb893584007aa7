#include "problems/formats/package.hpp"

#include "languages/cpp/cpp.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t most_entries = 500'000;
constexpr int deepest_folder = 32;

/// Beside or above a package, only its own repository's counts: anyone can write to /tmp.
std::optional<fs::path> testlib_around(const fs::path& origin) {
  std::optional<fs::path> nearest;
  for (fs::path below = origin; below.has_relative_path(); below = below.parent_path()) {
    const fs::path folder = below.parent_path();
    for (const char* place : {"testlib.h", "testlib/testlib.h", "third_party/testlib/testlib.h"}) {
      if (!nearest && is_file(folder / place)) nearest = folder / place;
    }
    std::error_code unused;
    const bool is_top = below.filename() == "testcase" || fs::exists(folder / ".git", unused);
    if (is_top && nearest && is_beneath(resolve(*nearest), folder)) return nearest;
  }
  return std::nullopt;
}

}  // namespace

Package::Package(const fs::path& root, const fs::path& origin, Encoding encoding)
    : root_(resolve(root)), encoding_(std::move(encoding)) {
  for (const char* place : {"testlib.h", "files/testlib.h", "third_party/testlib/testlib.h"}) {
    if (!testlib_) testlib_ = file(place);
  }
  if (!testlib_) testlib_ = testlib_around(resolve(origin));
}

void Package::check(const fs::path& path) const {
  std::error_code unused;
  if (fs::is_symlink(path, unused) && !fs::exists(path, unused)) {
    throw fault_at(
        path, tr("it is a link to {}, which is missing", fs::read_symlink(path, unused).string()));
  }
  if (is_beneath(resolve(path), root_)) return;
  throw fault_at(path, tr("it leads outside the package; put the file itself there"));
}

std::optional<fs::path> Package::file(const fs::path& relative) const {
  const fs::path path = root_ / relative;
  check(path);
  return is_file(path) ? std::optional(path) : std::nullopt;
}

std::optional<fs::path> Package::folder(const fs::path& relative) const {
  const fs::path path = root_ / relative;
  check(path);
  return is_folder(path) ? std::optional(path) : std::nullopt;
}

std::optional<fs::path> Package::reading(const fs::path& relative,
                                         std::vector<Message>& skipped) const {
  try {
    return file(relative);
  } catch (const InputError&) {
    skipped.push_back(skipped_part(root_ / relative, tr("it leads to no file in the package")));
    return std::nullopt;
  }
}

void Package::count(const fs::path& folder, std::size_t entries) const {
  entries_seen_ += entries;
  const fs::path way = folder.lexically_relative(root_);
  if (entries_seen_ > most_entries || std::distance(way.begin(), way.end()) > deepest_folder) {
    throw fault_at(folder,
                   tr("a package may hold {} entries, {} folders deep; is a link in a loop?",
                      most_entries, deepest_folder));
  }
}

std::vector<fs::path> Package::entries(const fs::path& folder) const {
  const std::optional<fs::path> place = this->folder(folder);
  if (!place) return {};
  Strings names = list_names(*place);
  std::erase(names, "__pycache__");
  std::sort(names.begin(), names.end());
  count(*place, names.size());
  std::vector<fs::path> found;
  for (const std::string& name : names) {
    std::error_code unused;
    if (fs::is_symlink(found.emplace_back(*place / name), unused)) check(found.back());
  }
  return found;
}

NamedFiles Package::files_under(const fs::path& folder) const {
  NamedFiles files;
  for (const fs::path& entry : entries(folder)) {
    if (is_file(entry)) files.emplace(entry.filename(), entry);
    if (!is_folder(entry)) continue;
    for (auto& [name, path] : files_under(entry))
      files.emplace(entry.filename() / name, std::move(path));
  }
  return files;
}

void Package::add_contents(const fs::path& folder, NamedFiles& files) const {
  const std::vector<fs::path> entries = list_folder(folder);
  count(folder, entries.size());
  for (const fs::path& entry : entries) {
    if (entry.filename() == "__pycache__" || !is_beneath(resolve(entry), root_)) continue;
    if (is_file(entry)) files.emplace(entry.lexically_relative(root_), entry);
    if (is_folder(entry)) add_contents(entry, files);
  }
}

NamedFiles Package::contents() const {
  NamedFiles files;
  add_contents(root_, files);
  if (const auto hidden = file(".timelimit")) files.emplace(".timelimit", *hidden);
  return files;
}

Tool Package::program(const fs::path& path) const {
  Tool tool{path};
  tool.testlib = testlib_;
  if (!is_folder(path)) return tool;
  for (const auto& [name, file] : files_under(path)) tool.files.push_back(file);
  return tool;
}

bool is_cpp_source(const fs::path& file) {
  return is_one_of(file.extension().string(), cpp::family().extensions);
}

bool is_usual_source(const fs::path& file) {
  return std::ranges::any_of(families(), [&](const Family* family) {
    return !family->is_rare && is_one_of(file.extension().string(), family->extensions);
  });
}

bool looks_like_a_checker(const fs::path& file) {
  return is_usual_source(file) &&
         is_one_of(lower_case(file.stem().string()),
                   {"check", "checker", "chk", "spj", "special_judge", "interact", "interactor"});
}

InputError fault_at(const fs::path& file, const Message& message) {
  return {{file}, message};
}

Message unsupported(const Message& feature) {
  return tr("{} is not supported, and verdicts depend on it", feature);
}

Message skipped_part(const fs::path& file, const Message& why) {
  return tr("{} is skipped: {}", file.string(), why);
}

Message unknown_key(const Node& key, const Strings& weighty) {
  const Message fault = tr("unknown key '{}'", shorten(key.text(), 60));
  if (nearest_choice(key.text(), weighty) != nullptr)
    throw key.error(fault, suggestion(key.text(), weighty));
  return skipped_part(key.place(), fault);
}

std::vector<Node> one_or_list(const Node& node) {
  return node.kind() == Node::Kind::list ? node.items() : std::vector{node};
}

bool truth_of(const Node& node) {
  const std::string word = lower_case(node.text());
  if (is_one_of(word, {"true", "yes", "on"})) return true;
  return !is_one_of(word, {"false", "no", "off"}) && node.choice({"false", "true"}) == 1;
}

}  // namespace grader
