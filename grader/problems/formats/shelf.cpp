#include "problems/formats/shelf.hpp"

#include "problems/formats/plain_folder.hpp"
#include "problems/formats/reader.hpp"
#include "problems/formats/unpack.hpp"

namespace grader {
namespace {

using Entry = Shelf::Entry;

constexpr int deepest_source = 4;

std::vector<fs::path> readable_entries(const fs::path& folder) {
  return access((folder / ".").c_str(), R_OK) == 0 ? list_folder(folder) : std::vector<fs::path>{};
}

bool is_collection(const fs::path& folder) {
  return is_folder(folder) &&
         (is_file(folder / "type_metadata.yaml") || folder.parent_path().filename() == "testcase");
}

/// `steps` lead from the collection to the problem, as in `2019/1/high/2`.
Entry collected(const fs::path& collection, const std::string& steps) {
  const std::string kind = collection.filename();
  const std::string flat = replace_all(steps, "/", "-");
  return {kind == "boj" ? flat : kind + "-" + flat, collection / steps, kind + ":" + flat};
}

void add_collected(const fs::path& collection, const std::string& above, int depth,
                   std::vector<Entry>& entries) {
  for (const std::string& name : list_names(collection / above)) {
    const std::string steps = above + name;
    // BOJ's are all one step down, and are too many to look into.
    if (collection.filename() == "boj" ? !contains(name, ".")
                                       : is_testcase_ac_folder(collection / steps)) {
      entries.push_back(collected(collection, steps));
    } else if (depth < deepest_source && is_folder(collection / steps)) {
      add_collected(collection, steps + "/", depth + 1, entries);
    }
  }
}

void add_packages(const fs::path& path, int depth, std::vector<Entry>& entries) {
  if (is_package_archive(path) || is_package(path) || (depth == 1 && is_plain_folder(path))) {
    entries.push_back({package_id(path), path});
  } else if (depth < deepest_source && (depth == 0 || !fs::is_symlink(path))) {
    for (const fs::path& inner : readable_entries(path)) add_packages(inner, depth + 1, entries);
  }
}

}  // namespace

Shelf Shelf::of_set(const fs::path& set) {
  return {Kind::set, {set / "problems"}, set};
}

Shelf Shelf::of_source(const fs::path& folder, const std::optional<fs::path>& owner) {
  if (is_collection(folder)) return {Kind::collections, {folder}, owner};
  std::vector<fs::path> collections =
      readable_entries(is_folder(folder / "testcase") ? folder / "testcase" : folder);
  std::erase_if(collections, std::not_fn(is_collection));
  if (!collections.empty()) return {Kind::collections, std::move(collections), owner};
  return is_folder(folder / "problems") ? of_set(folder) : Shelf{Kind::packages, {folder}, owner};
}

std::vector<Entry> Shelf::entries() const {
  std::vector<Entry> entries;
  for (const fs::path& folder : folders_) {
    if (kind_ == Kind::collections) add_collected(folder, "", 1, entries);
    if (kind_ == Kind::packages) add_packages(folder, 0, entries);
    if (kind_ != Kind::set) continue;
    for (const fs::path& path : readable_entries(folder)) {
      if (is_package_archive(path) || is_package(path) || is_plain_folder(path))
        entries.push_back({package_id(path), path});
    }
  }
  // An archive beside the folder that it was unpacked into is the same problem.
  std::erase_if(entries, [](const Entry& entry) {
    return entry.alias.empty() && is_file(entry.path) &&
           is_package(fs::path(entry.path).replace_filename(entry.id));
  });
  return entries;
}

std::optional<Entry> Shelf::shortcut_to(const std::string& name) const {
  const std::string number = lower_case(name).starts_with("boj:") ? name.substr(4) : name;
  if (kind_ != Kind::collections || number.empty() || longest_digit_run(number) < number.size())
    return std::nullopt;
  for (const fs::path& folder : folders_) {
    if (folder.filename() == "boj" && is_folder(folder / number)) return collected(folder, number);
  }
  return std::nullopt;
}

}  // namespace grader
