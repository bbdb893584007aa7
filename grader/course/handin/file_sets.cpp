#include "course/handin/file_sets.hpp"

#include <unordered_map>

namespace grader {
namespace {

std::ptrdiff_t depth_of(const FileClaim& claim) {
  return std::ranges::count(claim.file->path, '/');
}

/// What is left of its path without its name in the program.
std::string root_of(const FileClaim& claim) {
  fs::path root = claim.file->path;
  for (auto steps = std::ranges::count(claim.name, '/'); steps >= 0; --steps)
    root = root.parent_path();
  return root;
}

/// The numbers that Canvas gives `heap.c` and `heap.h` order nothing, and nor does `heap (2).h`.
bool is_of_later_attempt(const FileClaim& one, const FileClaim& start) {
  AttemptOrder order = one.order;
  if (!one.file->given_name.empty()) order.upload_name.clear();
  if (!order.numbers_folder) order.number = 0;
  return start.order.precedes(order);
}

class SetMaker {
 public:
  SetMaker(const std::vector<FileClaim>& claims, const Problem& problem, const Placer& placer)
      : entries_(problem.submit), placer_(placer), by_entry_(entries_.size()) {
    for (const FileClaim& claim : claims) {
      by_entry_[claim.entry].push_back(&claim);
      roots_[&claim] = root_of(claim);
    }
    for (FileSet& rivals : by_entry_) {
      const FileSet all = rivals;
      std::erase_if(rivals, [&](const FileClaim* own) {
        return std::ranges::any_of(all, [&](const FileClaim* one) { return beats(*one, *own); });
      });
    }
  }

  std::vector<FileSet> make(const std::set<const HandedFile*>& shared) {
    for (const FileSet& claims : by_entry_) {
      for (const FileClaim* claim : claims) {
        if (!shared.contains(claim->file) && starts_attempt(*claim)) add_attempt(*claim);
      }
    }
    return std::move(sets_);
  }

 private:
  bool is_pattern(const FileClaim& claim) const { return is_file_pattern(entries_[claim.entry]); }

  /// Whether they came in at once, in one archive or one folder of an attempt.
  bool came_together(const FileClaim& one, const FileClaim& other) const {
    return one.order.stamp == other.order.stamp &&
           placer_.folder_around(*one.file) == placer_.folder_around(*other.file);
  }

  bool is_beside(const FileClaim& one, const FileClaim& other) const {
    return one.order.stamp == other.order.stamp && roots_.at(&one) == roots_.at(&other);
  }

  /// A better fit wins, unless the two are surely different attempts. A pattern takes the outermost
  /// folder, as `judge` does, and the last upload of each name.
  bool beats(const FileClaim& one, const FileClaim& other) const {
    if (is_pattern(one) && is_beside(one, other))
      return one.name == other.name && one.order.upload > other.order.upload;
    if (one.fit == FileClaim::Fit::choice) return other.fit != one.fit;
    if (one.order.precedes(other.order) || other.order.precedes(one.order)) return false;
    return one.fit > other.fit || (one.fit == other.fit && is_pattern(one) &&
                                   depth_of(one) < depth_of(other) && came_together(one, other));
  }

  bool starts_attempt(const FileClaim& claim) const {
    if (used_.contains(&claim)) return false;
    if (claim.entry == 0 || sets_.empty()) return true;
    return !is_pattern(claim) && std::ranges::all_of(used_, [&](const FileClaim* one) {
      return one->entry != claim.entry || one->order.precedes(claim.order);
    });
  }

  /// What a pattern takes is not carried over from an earlier attempt, which may have had files
  /// that were since merged.
  const FileClaim* companion(const FileClaim& start, std::size_t entry) const {
    FileSet choices = by_entry_[entry];
    std::erase_if(choices, [&](const FileClaim* one) {
      return is_of_later_attempt(*one, start) ||
             (is_pattern(*one) && entry > 0 && !came_together(start, *one));
    });
    const auto rank = [&](const FileClaim* one) {
      const AttemptOrder& order = one->order;
      return std::tuple(order.stamp, shared_folders(start.file->item->path, one->file->item->path),
                        order.upload, order.number > 0 && order.number == start.order.number,
                        order.number, -depth_of(*one));
    };
    return choices.empty() ? nullptr : std::ranges::max(choices, {}, rank);
  }

  void add_attempt(const FileClaim& start) {
    FileSet& set = sets_.emplace_back(FileSet{&start});
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
      const FileClaim* taken = entry == start.entry ? &start : companion(start, entry);
      for (const FileClaim* one : taken == nullptr ? FileSet{} : by_entry_[entry]) {
        if (one != &start && (one == taken || (is_pattern(*one) && is_beside(*one, *taken))))
          set.push_back(one);
      }
    }
    used_.insert(set.begin(), set.end());
  }

  const Strings& entries_;
  const Placer& placer_;
  std::vector<FileSet> by_entry_;
  std::unordered_map<const FileClaim*, std::string> roots_;
  std::vector<FileSet> sets_;
  std::set<const FileClaim*> used_;
};

}  // namespace

std::vector<FileSet> file_sets_of(const std::vector<FileClaim>& claims, const Problem& problem,
                                  const std::set<const HandedFile*>& shared, const Placer& placer) {
  return SetMaker(claims, problem, placer).make(shared);
}

}  // namespace grader
