#include "formats/catalog.hpp"

#include <set>

#include "base/error.hpp"
#include "formats/native.hpp"
#include "formats/plain_folder.hpp"

namespace grader {
namespace {

constexpr const char* misspelt_file_name = "problem.yml";

std::vector<fs::path> problem_folders(const fs::path& set) {
  if (access((set / "problems" / ".").c_str(), R_OK) != 0) return {};
  std::vector<fs::path> folders = list_folder(set / "problems");
  std::erase_if(folders, [](const fs::path& folder) {
    return !is_file(folder / problem_file_name) && !is_file(folder / misspelt_file_name);
  });
  return folders;
}

/// `boj:2178` also answers to `2178`.
std::string short_form(const std::string& alias) {
  return alias.substr(alias.find(':') + 1);
}

/// The search of one set for a name.
struct Search {
  std::string name;
  Strings known;
  std::optional<InputError> fault;  ///< of a problem whose aliases could not be read

  std::optional<fs::path> in(const fs::path& set) {
    const std::vector<fs::path> folders = problem_folders(set);
    for (const fs::path& folder : folders) {
      if (folder.filename() == name) return folder;
      known.push_back(folder.filename());
    }
    std::vector<fs::path> exact;
    std::vector<fs::path> shortened;
    for (const fs::path& folder : folders) {
      for (const std::string& alias : aliases_of(folder)) {
        if (lower_case(alias) == lower_case(name)) exact.push_back(folder);
        if (short_form(alias) == name) shortened.push_back(folder);
        known.push_back(contains(name, ":") ? alias : short_form(alias));
      }
    }
    return only_one(exact.empty() ? shortened : exact);
  }

  Strings aliases_of(const fs::path& folder) {
    try {
      return read_aliases(folder);
    } catch (const InputError& error) {
      fault = error;
      return {};
    }
  }

  std::optional<fs::path> only_one(const std::vector<fs::path>& matches) const {
    if (matches.empty()) return std::nullopt;
    if (matches.front() == matches.back()) return matches.front();
    throw InputError(tr("'{}' could mean {} or {}; use one of those ids",
                        "'{}'은(는) {}일 수도 {}일 수도 있습니다. 둘 중 하나를 쓰세요", name,
                        matches.front().filename().string(), matches.back().filename().string()));
  }
};

}  // namespace

std::optional<fs::path> set_at_or_above(const fs::path& start) {
  for (fs::path folder = resolve(start); folder.is_absolute(); folder = folder.parent_path()) {
    const bool is_new = is_folder(folder / "problems") && is_folder(folder / "reference");
    if (is_new || !problem_folders(folder).empty()) return folder;
    if (!folder.has_relative_path()) break;
  }
  return std::nullopt;
}

Catalog::Catalog(const std::optional<fs::path>& set, fs::path bundled)
    : bundled_(std::move(bundled)) {
  if (set && !is_folder(*set / "problems")) {
    throw InputError(tr("{} is not a problem set: it has no folder problems/",
                        "{}은(는) 문제 모음이 아닙니다. problems/ 폴더가 없습니다", set->string()));
  }
  own_ = set ? resolve(*set) : set_at_or_above(".");
  if (own_ && *own_ != bundled_) sets_.push_back(*own_);
  sets_.push_back(bundled_);
}

FoundProblem Catalog::read(const fs::path& folder) const {
  if (!is_file(folder / problem_file_name)) {
    if (!is_file(folder / misspelt_file_name)) return {read_plain_folder(folder), std::nullopt};
    throw InputError(tr("{} must be named {}", "{}의 이름은 {}이어야 합니다",
                        (folder / misspelt_file_name).string(), problem_file_name));
  }
  // A problem that is linked into a set belongs to that set.
  std::optional<fs::path> set;
  for (const fs::path& place : {resolve(folder), fs::absolute(folder).lexically_normal()}) {
    if (place.parent_path().filename() == "problems") set = place.parent_path().parent_path();
  }
  return {read_native_problem(folder, set, bundled_), set};
}

FoundProblem Catalog::find(const std::string& name) const {
  Search search{name, {}, {}};
  if (!contains(name, "/") && name != "." && name != "..") {
    for (const fs::path& set : sets_) {
      if (const auto folder = search.in(set)) return read(*folder);
      // The unreadable problem may be the one meant, and another must not be judged in its place.
      if (search.fault && !is_folder(name) && !is_folder(bundled_ / "problems" / name)) {
        throw InputError(search.fault->message());
      }
    }
  }
  const fs::path path = name;
  if (is_folder(path)) return read(path);
  if (!is_file(path)) {
    throw InputError(tr("unknown problem '{}'{}", "알 수 없는 문제 '{}'{}", name,
                        suggestion(name, search.known)));
  }
  if (path.filename() == problem_file_name) return read(resolve(path).parent_path());
  throw InputError(tr(
      "{} is a file, not a problem; name the problem first, as in: grader judge maze main.cpp",
      "{}은(는) 문제가 아니라 파일입니다. 문제를 먼저 적으세요: grader judge maze main.cpp", name));
}

std::vector<FoundProblem> Catalog::all(std::vector<Message>& faults) const {
  return read_all(sets_, faults);
}

std::vector<FoundProblem> Catalog::own(std::vector<Message>& faults) const {
  return own_ ? read_all({*own_}, faults) : std::vector<FoundProblem>{};
}

std::vector<FoundProblem> Catalog::read_all(const std::vector<fs::path>& sets,
                                            std::vector<Message>& faults) const {
  std::vector<FoundProblem> found;
  std::set<fs::path> ids;
  for (const fs::path& set : sets) {
    for (const fs::path& folder : problem_folders(set)) {
      try {
        if (ids.insert(folder.filename()).second) found.push_back(read(folder));
      } catch (const InputError& error) {
        faults.push_back(error.message());
      }
    }
  }
  return found;
}

}  // namespace grader
