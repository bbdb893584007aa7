#include "course/handin/file_claims.hpp"

#include <fnmatch.h>

#include "course/handin/own_files.hpp"
#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

using Fit = FileClaim::Fit;

/// As many of the path's last steps as the entry has.
std::string tail_like(const std::string& entry, const std::string& path) {
  Strings steps = split_at(path, '/');
  const auto surplus = std::ssize(steps) - 1 - std::ranges::count(entry, '/');
  steps.erase(steps.begin(), steps.begin() + std::max<std::ptrdiff_t>(surplus, 0));
  return join(steps, "/");
}

bool fits_entry(const std::string& name, const std::string& entry) {
  return is_file_pattern(entry) ? fnmatch(entry.c_str(), name.c_str(), FNM_PATHNAME) == 0
                                : lower_case(name) == lower_case(entry);
}

bool shares_extension(const fs::path& one, const fs::path& other) {
  return lower_case(one.extension().string()) == lower_case(other.extension().string());
}

/// A learning system may have taken the folders away.
std::optional<FileClaim> claim_by_name(const fs::path& path, const std::string& entry) {
  const bool is_pattern = is_file_pattern(entry);
  if (const std::string tail = tail_like(entry, path); fits_entry(tail, entry))
    return FileClaim{.fit = Fit::path, .name = is_pattern ? tail : entry};
  const fs::path folder = fs::path(entry).parent_path();
  if (is_file_pattern(folder) || !fits_entry(path.filename(), fs::path(entry).filename()))
    return std::nullopt;
  return FileClaim{.fit = Fit::name,
                   .name = is_pattern ? (folder / path.filename()).string() : entry};
}

std::optional<FileClaim> claim_by_part(const fs::path& path, const std::string& entry) {
  const auto parts = [](const fs::path& of) {
    std::string text = "/";
    for (const NamePart& part : parts_of_name(of.stem().string(), false)) text += part.folded + "/";
    return text;
  };
  if (!shares_extension(path, entry) || !contains(parts(path), parts(entry)) ||
      has_test_name(path) != has_test_name(entry))
    return std::nullopt;
  return FileClaim{.fit = Fit::part_of_name, .name = entry};
}

class ClaimFinder {
 public:
  ClaimFinder(const HandedFile& file, const SortingRules& rules, const Placer& placer)
      : file_(file), rules_(rules), placer_(placer) {}

  std::vector<FileClaim> find() {
    if (const auto chosen = rules_.chosen.find(file_.item->path); chosen != rules_.chosen.end())
      return as_chosen(chosen->second);
    add_by_names();
    if (!claims_.empty()) return as_placed(placing_of_folder(), true);
    const Placing placing = placer_.of(file_);
    add(false, true, [&](const std::string& entry) { return claim_by_part(file_.path, entry); });
    keep_longest();
    add(true, true, [&](const std::string& entry) { return claim_by_name(file_.path, entry); });
    if (!claims_.empty()) return as_placed(placing, claims_.front().fit == Fit::part_of_name);
    const bool may_be_others = !placing.problem && rules_.problems.takes_unnamed_files();
    if (!may_be_others && !placing.objection && rules_.config.language_of(file_.path) != nullptr)
      add_by_extension();
    return as_placed(placing, false);
  }

 private:
  using Test = std::function<std::optional<FileClaim>(const std::string& entry)>;

  /// Tries the patterns, or else the other entries. A problem keeps its best claim.
  void add(bool of_patterns, bool unless_reserved, const Test& test) {
    for (const auto& [position, problem] : rules_.problems.naming_files()) {
      if (unless_reserved && has_reserved_name(file_, *problem)) continue;
      for (std::size_t entry = 0; entry < problem->submit.size(); ++entry) {
        if (is_file_pattern(problem->submit[entry]) != of_patterns) continue;
        if (std::optional<FileClaim> claim = test(problem->submit[entry]))
          offer({&file_, position, entry, claim->fit, claim->name, order_of(file_)});
      }
    }
  }

  void offer(FileClaim claim) {
    const auto earlier = std::ranges::find(claims_, claim.problem, &FileClaim::problem);
    if (earlier == claims_.end()) return claims_.push_back(std::move(claim));
    const auto rank = [](const FileClaim& one) { return std::pair(one.fit, one.name.size()); };
    if (rank(claim) > rank(*earlier)) *earlier = std::move(claim);
  }

  /// The `-1` that Canvas seems to have added may be part of the wanted name.
  void add_by_names() {
    for (const std::string& name : {file_.given_name, file_.path, without_attempt(file_.path)}) {
      if (!name.empty() && claims_.empty())
        add(false, false, [&](const std::string& entry) { return claim_by_name(name, entry); });
    }
  }

  /// `kim_linked_list.c` also holds `list.c`.
  void keep_longest() {
    const auto length = [](const FileClaim& claim) {
      return fs::path(claim.name).filename().string().size();
    };
    std::size_t longest = 0;
    for (const FileClaim& claim : claims_) longest = std::max(longest, length(claim));
    std::erase_if(claims_, [&](const FileClaim& claim) { return length(claim) < longest; });
  }

  /// Only where a problem wants just one file of that kind.
  void add_by_extension() {
    const auto is_alike = [&](const std::string& entry) {
      return shares_extension(file_.path, entry);
    };
    add(false, true, [&](const std::string& entry) {
      return is_alike(entry) && (!has_test_name(file_.path) || has_test_name(entry))
                 ? std::optional(FileClaim{.name = entry})
                 : std::nullopt;
    });
    std::erase_if(claims_, [&](const FileClaim& claim) {
      return std::ranges::count_if(rules_.problems.naming_files().at(claim.problem)->submit,
                                   is_alike) > 1;
    });
  }

  std::vector<FileClaim> as_chosen(std::size_t problem) {
    const auto found = rules_.problems.naming_files().find(problem);
    if (found == rules_.problems.naming_files().end()) return {};
    add_by_names();
    add(false, false, [&](const std::string& entry) { return claim_by_part(file_.path, entry); });
    add(true, false, [&](const std::string& entry) { return claim_by_name(file_.path, entry); });
    add_by_extension();
    const std::string& first = found->second->submit.front();
    const std::string name = is_file_pattern(first) ? file_.item->name() : first;
    claims_.push_back({&file_, problem, 0, Fit::choice, name, order_of(file_)});
    FileClaim claim = *std::ranges::find(claims_, problem, &FileClaim::problem);
    claim.fit = Fit::choice;
    return {claim};
  }

  /// A wanted name such as `stack.py` may also be the name of another problem.
  Placing placing_of_folder() const {
    HandedFile nameless = file_;
    // Where the file is named for its student too, the hint holds only the problems in its name.
    if (nameless.hints.back() == stem_of(fs::path(file_.path).filename(), true) ||
        !file_.given_name.empty())
      nameless.hints.back().clear();
    return placer_.of(nameless);
  }

  std::vector<FileClaim> as_placed(const Placing& placing, bool is_named) {
    const auto is_elsewhere = [&](const FileClaim& claim) {
      return placing.is_elsewhere || placing.problem.value_or(claim.problem) != claim.problem;
    };
    if (!is_named || !std::ranges::all_of(claims_, is_elsewhere)) {
      std::erase_if(claims_, is_elsewhere);
    }
    const bool is_copy = !claims_.empty() && is_handed_out();
    for (FileClaim& claim : claims_) {
      if (is_copy || is_elsewhere(claim)) claim.fit = std::min(claim.fit, Fit::doubtful);
    }
    return std::move(claims_);
  }

  bool is_handed_out() const {
    return std::ranges::any_of(rules_.problems.naming_files(), [&](const auto& one) {
      return is_copy_of(file_, starter_files(*one.second), rules_.download) ||
             is_copy_of(file_, reserved_files(*one.second), rules_.download);
    });
  }

  const HandedFile& file_;
  const SortingRules& rules_;
  const Placer& placer_;
  std::vector<FileClaim> claims_;
};

}  // namespace

std::string without_attempt(const fs::path& path) {
  std::string stem = path.stem();
  if (const auto mark = attempt_mark(stem))
    stem.resize(stem.substr(0, mark->second).find_last_not_of(" _-") + 1);
  return path.parent_path() / (stem + path.extension().string());
}

bool is_file_pattern(const std::string& entry) {
  return contains_any(entry, {"*", "?"});
}

bool has_test_name(const std::string& path) {
  return std::ranges::any_of(
      parts_of_name(fs::path(path).filename().string(), true),
      [](const NamePart& part) { return is_one_of(part.folded, {"test", "tests", "conftest"}); });
}

bool has_reserved_name(const HandedFile& file, const Problem& problem) {
  return is_reserved(file.path, problem) || is_reserved(without_attempt(file.path), problem) ||
         (problem.framework() != nullptr &&
          is_one_of(fs::path(file.path).filename().string(),
                    {"conftest.py", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}));
}

bool is_copy_of(const HandedFile& file, const NamedFiles& given, const Download& download) {
  const auto is_same = [&](const auto& one) {
    if (fs::path(one.first).filename() != fs::path(file.path).filename()) return false;
    const std::string own = replace_all(download.bytes_of(*file.item), "\r", "");
    const auto enough = static_cast<std::int64_t>(2 * own.size() + 1);
    return own == replace_all(open_file(one.second).read(0, enough), "\r", "");
  };
  try {
    return std::ranges::any_of(given, is_same);
  } catch (const InputError&) {
    return false;  // whoever takes the file says why it cannot be read
  }
}

std::vector<FileClaim> claims_on(const HandedFile& file, const SortingRules& rules,
                                 const Placer& placer) {
  if (file.item->is_folder || file.path.empty()) return {};
  return ClaimFinder(file, rules, placer).find();
}

}  // namespace grader
