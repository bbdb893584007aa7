#include "problems/formats/unpack.hpp"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "problems/formats/package.hpp"
#include "support/archive/archive.hpp"

namespace grader {
namespace {

constexpr Quota allowed{mebibytes(8192), 200'000, {}, 0, true};

/// The packages that this process has on disk. There is one such list, since a signal ends the
/// whole process.
struct Holdings {
  std::atomic<bool> stopped = false;
  std::shared_mutex writing;  ///< shared by those that fill a folder
  std::mutex listing;
  std::set<fs::path> folders;

  void add(const fs::path& folder) {
    const std::lock_guard lock(listing);
    folders.insert(folder);
  }

  /// One of them or, by default, all.
  void remove(const std::optional<fs::path>& only = {}) {
    const std::lock_guard lock(listing);
    std::error_code ignored;
    for (const fs::path& folder : only ? std::set{*only} : std::set(folders)) {
      fs::remove_all(folder, ignored);
      folders.erase(folder);
    }
  }
};

Holdings& holdings() {
  static Holdings all;
  return all;
}

void heed_stop() {
  if (holdings().stopped) throw Cancelled();
}

std::size_t ending_of(const std::string& name) {
  return lower_case(name).ends_with(".kpp") ? 4 : archive_ending(name);
}

InputError given_twice(const std::string& path) {
  return InputError(tr("it holds {} twice", path));
}

/// Links come last, so that nothing is ever written through one.
void make_links(const std::map<std::string, std::string>& links, const fs::path& root) {
  for (const auto& [path, target] : links) make_folders((root / path).parent_path());
  for (const auto& [path, target] : links) {
    std::error_code error;
    fs::create_symlink(target, root / path, error);
    if (error) throw given_twice(path);
  }
  for (const auto& [path, target] : links) {
    if (!fs::path(target).is_absolute() && is_beneath(resolve(root / path), root)) continue;
    throw InputError(tr("its link {} leads outside it", path));
  }
}

void extract_all(const Blob& archive, const Encoding& encoding, const fs::path& root) {
  Quota quota = allowed;
  std::map<std::string, std::string> links;
  make_folders(root);
  read_archive(archive, quota, encoding, [&](const ArchiveEntry& entry) {
    heed_stop();
    const fs::path path = root / entry.path;
    if (entry.is_folder) {
      make_folders(path);
    } else if (!entry.link.empty()) {
      links[entry.path] = entry.link;
    } else {
      if (is_file(path) || is_folder(path)) throw given_twice(entry.path);
      make_folders(path.parent_path());
      stream_file(path, [&](const Sink& put) {
        entry.extract([&](std::string_view piece) {
          heed_stop();
          put(piece);
        });
      });
    }
  });
  make_links(links, root);
}

fs::path unwrapped(fs::path folder) {
  for (;;) {
    Strings names = list_names(folder);
    std::erase_if(names, [](const std::string& name) {
      return is_one_of(lower_case(name), {"thumbs.db", "desktop.ini"});
    });
    if (names.size() != 1 || !fs::is_directory(fs::symlink_status(folder / names[0])) ||
        (names[0] == "data" && is_folder(folder / "data/secret")))
      return folder;
    folder /= names[0];
  }
}

}  // namespace

bool is_package_archive(const fs::path& file) {
  return ending_of(file.filename()) > 0 && is_file(file);
}

std::string package_id(const fs::path& path) {
  std::string name = path.filename();
  if (is_package_archive(path) && name.size() > ending_of(name))
    name.resize(name.size() - ending_of(name));
  const std::size_t dash = name.rfind('-');
  const bool has_revision = name.ends_with("$linux") || name.ends_with("$windows");
  return has_revision && dash > 0 ? name.substr(0, dash) : name;
}

Unpacked private_folder(const fs::path& origin, const std::optional<fs::path>& place) {
  heed_stop();
  std::error_code unused;
  std::string temporary = place.value_or(fs::temp_directory_path(unused)) / "grader-package-XXXXXX";
  if (mkdtemp(temporary.data()) == nullptr) {
    throw fault_at(origin, tr("cannot unpack it into {}: {}", temporary, reason()));
  }
  const fs::path home = resolve(temporary);
  holdings().add(home);
  const auto remove = [home](const fs::path* path) {
    holdings().remove(home);
    delete path;
  };
  return {home / origin.filename(), {new fs::path(resolve(origin)), remove}};
}

Unpacked unpack_package(const fs::path& archive, const Encoding& encoding,
                        const std::optional<fs::path>& place) {
  const Blob file = open_file(archive);
  const std::shared_lock writing(holdings().writing);
  const Unpacked empty = private_folder(archive, place);
  try {
    extract_all(file, encoding, empty.folder);
    return {unwrapped(empty.folder), empty.archive};
  } catch (const InputError& error) {
    throw fault_at(archive, error.message());
  }
}

void stop_unpacking() {
  holdings().stopped = true;
}

void remove_unpacked_packages() {
  stop_unpacking();
  const std::lock_guard lock(holdings().writing);
  holdings().remove();
}

}  // namespace grader
