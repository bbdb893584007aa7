#include "course/handin/download.hpp"

#include <sys/stat.h>

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "languages/submission.hpp"
#include "languages/tool_folders.hpp"
#include "support/base/display.hpp"
#include "support/base/encoding.hpp"
#include "support/base/error.hpp"
#include "support/base/names.hpp"

namespace grader {
namespace {

constexpr Quota whole_quota{mebibytes(4096), 200'000};
constexpr Quota student_quota{mebibytes(256), 10'000};
constexpr int deepest_archive = 4;
constexpr int deepest_folder = 64;
constexpr std::size_t longest_item_path = 2048;

bool is_litter(const std::string& name) {
  return (name.starts_with('.') && name != "." && name != "..") ||
         is_one_of(lower_case(name), {"__macosx", "thumbs.db", "desktop.ini"});
}

std::string below(const std::string& path, const std::string& name) {
  return path.empty() ? printable_line(name) : path + "/" + printable_line(name);
}

Message too_large(Bytes limit) {
  return tr("it is too large: the limit is {}", to_string(limit));
}

Message too_deep() {
  return tr("it lies too deep: the limit is {} folders, and {} bytes of path", deepest_folder,
            longest_item_path);
}

/// What is left out costs only the time to read past it.
Quota tenfold(const Quota& quota) {
  return {Bytes{10 * quota.most_bytes.count}, 10 * quota.most_entries};
}

/// The path of each folder on the way, and then its own, as far as a path may go.
Strings prefixes_of(const std::string& path) {
  Strings prefixes;
  for (const std::string& step : split_at(path, '/')) {
    if (step == ".") continue;
    if (prefixes.size() > deepest_folder) break;
    prefixes.push_back(prefixes.empty() ? step : prefixes.back() + "/" + step);
  }
  return prefixes;
}

std::string last_step(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

Download::Allowance::Allowance(const Quota& limit)
    : work(limit), listed(tenfold(limit)), skipped(tenfold(limit)) {}

Download::Download(const fs::path& place, std::function<bool(const std::string&)> wanted,
                   const Config& config, std::vector<fs::path> avoid)
    : wanted_(std::move(wanted)),
      config_(config),
      avoid_(std::move(avoid)),
      name_(printable_line(composed(resolve(place).filename().string()))) {
  if (is_folder(place)) {
    list_names(place);
    add_folder(resolve(place), "", 0);
  } else if (const Blob file = open_file(place); wanted_(name_)) {
    add_file(resolve(place), name_);
  } else {
    try {
      Allowance allowance(whole_quota);
      add_entries(file, "", allowance, 0);
    } catch (const InputError& error) {
      throw InputError(tr("{} is refused: {}", place.string(), error.message()));
    }
    name_.resize(name_.size() - archive_ending(name_));
  }
  tidy();
}

void Download::add_folder(const fs::path& folder, const std::string& path, int depth) {
  const std::size_t own = items_.size();
  if (!path.empty()) items_.push_back({path, true});
  if (depth > 1 && is_tool_folder(folder.filename())) return;
  try {
    if (depth > deepest_folder) throw InputError(too_deep());
    for (const fs::path& entry : list_folder(folder)) {
      if (is_litter(entry.filename()) || is_of_environment(entry) ||
          std::count(avoid_.begin(), avoid_.end(), entry) > 0)
        continue;
      std::string inner;
      try {
        inner = below(path, decode_name(entry.filename().string(), config_.encoding));
      } catch (const EncodingError& error) {
        add_misnamed(entry, below(path, entry.filename()), error.message());
        continue;
      }
      std::error_code ignored;
      if (fs::is_directory(fs::symlink_status(entry, ignored))) {
        add_folder(entry, inner, depth + 1);
      } else {
        add_file(entry, inner);
      }
    }
    const auto is_folder_item = [](const Item& item) { return item.is_folder; };
    const auto added = items_.begin() + static_cast<std::ptrdiff_t>(own);
    if (std::ranges::any_of(list_names(folder), is_environment_mark) &&
        std::all_of(added, items_.end(), is_folder_item))
      items_.resize(own);
  } catch (const InputError& error) {
    items_.push_back({path + "/", false, error.message()});
  }
}

void Download::add_misnamed(const fs::path& entry, const std::string& path, const Message& fault) {
  Item item{is_folder(entry) ? path + "/" : path, false, fault};
  item.is_misnamed = is_folder(entry) || wanted_(item.name()) || archive_ending(path) > 0;
  items_.push_back(std::move(item));
}

void Download::add_file(const fs::path& file, const std::string& path) {
  struct stat status{};
  // A link could bring in a file that its author may not read, such as a reference solution.
  if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    items_.push_back({path, false, tr("it is a link or a special file, and is not followed")});
  } else if (archive_ending(path) > 0) {
    Allowance allowance(student_quota);
    add_archive([&] { return open_file(file); }, path, allowance, 1);
  } else {
    items_.push_back({path, false, {}, Bytes{status.st_size}, status.st_mtime, file});
  }
}

void Download::add_archive(const std::function<Blob()>& open, const std::string& path,
                           Allowance& allowance, int depth) {
  const std::size_t before = items_.size();
  try {
    if (depth > deepest_archive) {
      throw InputError(tr("archives are nested over {} deep", deepest_archive));
    }
    items_.push_back({path, true});
    add_entries(open(), path, allowance, depth);
  } catch (const InputError& error) {
    items_.resize(before);
    items_.push_back({path, false, tr("the archive is refused: {}", error.message())});
  }
}

/// Leaves an item for a build tool's folder.
bool Download::passes_over(const std::string& archive, const std::string& entry,
                           const Marks& marks) {
  constexpr std::size_t longest_shown = 256;
  const auto is_marked = [&](const std::string& mark) { return marks.contains(mark); };
  const Strings prefixes = prefixes_of(entry);
  for (const std::string& prefix : prefixes) {
    const std::string name = last_step(prefix);
    const bool is_folder = &prefix != &prefixes.back() || entry.ends_with('/');
    const bool is_inner = !archive.empty() || &prefix != prefixes.data();
    if (name == "..") return false;
    if (is_of_environment(prefix, is_marked)) return true;
    const bool is_unread = is_folder && is_inner && is_tool_folder(name);
    if (!is_unread && !is_litter(name)) continue;
    const std::string shown(is_unread ? prefix : parent_of(prefix));
    if (shown.empty() || is_venv(shown, is_marked)) return true;
    const std::string path =
        below(archive, shorten(decode_name(shown, config_.encoding), longest_shown));
    if (items_.empty() || items_.back().path != path) items_.push_back({path, true});
    return true;
  }
  // The folders of an environment that lead to its parts.
  return entry.ends_with('/') && !prefixes.empty() &&
         (is_venv(prefixes.back(), is_marked) || is_venv(parent_of(prefixes.back()), is_marked));
}

void Download::add_entries(const Blob& archive, const std::string& path, Allowance& allowance,
                           int depth) {
  constexpr std::size_t most_marks = 10'000;
  Marks marks;
  const auto note_marks = [&](const std::string& entry) {
    const Strings prefixes = prefixes_of(entry.substr(0, longest_item_path));
    const auto mark = std::ranges::find_if(prefixes, is_environment_mark, last_step);
    if (mark != prefixes.end() && marks.size() < most_marks) marks.insert(*mark);
    return true;
  };
  const Skipping listing{note_marks, allowance.listed};
  try {
    read_archive(archive, allowance.work, config_.encoding, [](const ArchiveEntry&) {}, &listing);
  } catch (const InputError&) {
    marks.clear();  // the reading below says what is wrong, and which limit was passed
  }

  const Skipping skipping{[&](const std::string& entry) { return passes_over(path, entry, marks); },
                          allowance.skipped};
  const auto add = [&](const ArchiveEntry& entry) {
    const std::string inner = below(path, entry.path);
    if (inner.size() > longest_item_path || std::ranges::count(inner, '/') > deepest_folder) {
      const std::string start = shorten(inner, 200) + "/";
      if (items_.empty() || items_.back().path != start)
        items_.push_back({start, false, too_deep()});
    } else if (entry.is_folder) {
      items_.push_back({inner, true});
    } else {
      add_entry(entry, inner, allowance, depth);
    }
  };
  read_archive(archive, allowance.work, config_.encoding, add, &skipping);
}

void Download::add_entry(const ArchiveEntry& entry, const std::string& path, Allowance& allowance,
                         int depth) {
  if (archive_ending(path) > 0) {
    const auto open = [&] {
      if (entry.size > student_quota.most_bytes)
        throw InputError(too_large(student_quota.most_bytes));
      const Blob file = nameless_file();
      entry.extract([&](std::string_view bytes) { file.append(bytes); });
      return file;
    };
    Allowance own(student_quota);
    add_archive(open, path, depth == 0 ? own : allowance, depth + 1);
    return;
  }
  Item item{path, false, {}, entry.size, entry.modified};
  try {
    if (wanted_(item.name()) && entry.size <= largest_) {
      item.offset = unpacked_.size();
      entry.extract([&](std::string_view bytes) { unpacked_.append(bytes); });
    }
  } catch (const InputError& error) {
    item.fault = error.message();
  }
  items_.push_back(std::move(item));
}

/// Drops the folders that hold something, and puts all in an order that no archiver has a say in.
void Download::tidy() {
  std::ranges::stable_sort(items_, {}, &Item::path);
  std::vector<bool> needless;
  for (auto item = items_.begin(); item != items_.end(); ++item) {
    const std::string start = item->path + "/";
    const auto inner = std::ranges::lower_bound(items_, start, {}, &Item::path);
    needless.push_back(item->is_folder &&
                       ((inner != items_.end() && inner->path.starts_with(start)) ||
                        (item + 1 != items_.end() && (item + 1)->path == item->path)));
  }
  std::erase_if(items_, [&](const Item& item) { return needless[&item - items_.data()]; });
  std::stable_sort(items_.begin(), items_.end(),
                   [](const Item& a, const Item& b) { return natural_less(a.path, b.path); });
}

std::string Download::bytes_of(const Item& item) const {
  if (item.fault) throw InputError(*item.fault);
  if (item.size > largest_) throw InputError(too_large(largest_));
  return item.on_disk.empty() ? unpacked_.read(item.offset, item.size.count)
                              : read_file(item.on_disk, largest_);
}

std::string Download::text_of(const Item& item) const {
  return decode_source(bytes_of(item), family_of(item.name(), config_).syntax, config_.encoding,
                       tr("it"));
}

}  // namespace grader
