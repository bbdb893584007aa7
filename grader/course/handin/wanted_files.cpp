#include "course/handin/wanted_files.hpp"

#include "course/handin/file_sets.hpp"
#include "course/handin/own_files.hpp"
#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

class WantedFileSorter {
 public:
  WantedFileSorter(const std::vector<HandedFile*>& files, const SortingRules& rules, Handin& handin)
      : files_(files),
        rules_(rules),
        problems_(rules.problems.naming_files()),
        placer_(rules, files),
        handin_(handin) {}

  std::set<const Item*> sort() {
    restore_numbers();
    for (const HandedFile* file : files_) {
      for (FileClaim& claim : claims_on(*file, rules_, placer_))
        claims_[claim.problem].push_back(std::move(claim));
    }
    drop_guesses();
    const std::map<const HandedFile*, FileSet> claimed = by_file();
    for (const auto& [problem, claims] : claims_) {
      for (const FileSet& set :
           file_sets_of(claims, *problems_.at(problem), shared(claimed, problem), placer_))
        add_answer(set);
    }
    for (const FileClaim& guess : guesses_) doubt_if_later(guess);
    for (const auto& [file, claims] : claimed) doubt_if_shared(*file, claims);
    for (const auto& [position, problem] : problems_) add_incomplete(position, *problem);
    for (const HandedFile* file : files_) pass_over(*file, claimed.contains(file));
    std::erase_if(settled_, [&](const Item* item) { return borrowed_.contains(item); });
    return std::move(settled_);
  }

 private:
  using Weight = UnmatchedFile::Weight;

  bool is_code(const std::string& name) const {
    return is_header(name) || rules_.config.language_of(name) != nullptr;
  }

  /// Only its text tells whether Canvas gave `part-1.c` its number.
  void restore_numbers() const {
    std::vector<Source> sources;
    const auto is_renamed = [](const HandedFile* file) {
      return !file->given_name.empty() && file->given_name != file->path;
    };
    const auto has_pattern = [](const auto& one) {
      return std::ranges::any_of(one.second->submit, is_file_pattern);
    };
    if (std::ranges::none_of(files_, is_renamed) || std::ranges::none_of(problems_, has_pattern))
      return;
    for (const HandedFile* file : files_) {
      if (is_code(file->path) && !fault_of(*file, true))
        sources.emplace_back(*file, rules_.config.language_of(file->path),
                             rules_.download.text_of(*file->item));
    }
    restore_given_names(files_, sources);
  }

  /// An extension says enough only if no file has a wanted name.
  void drop_guesses() {
    const auto is_guess = [](const FileClaim& one) { return one.fit == FileClaim::Fit::extension; };
    for (auto& [problem, claims] : claims_) {
      if (std::ranges::all_of(claims, is_guess)) continue;
      std::ranges::copy_if(claims, std::back_inserter(guesses_), is_guess);
      std::erase_if(claims, is_guess);
    }
  }

  std::map<const HandedFile*, FileSet> by_file() const {
    std::map<const HandedFile*, FileSet> claimed;
    for (const auto& [problem, claims] : claims_) {
      for (const FileClaim& claim : claims) claimed[claim.file].push_back(&claim);
    }
    return claimed;
  }

  /// A file that several problems want belongs most to the only one that names it first.
  static std::set<const HandedFile*> shared(const std::map<const HandedFile*, FileSet>& claimed,
                                            std::size_t problem) {
    std::set<const HandedFile*> files;
    const auto tells_apart = [&](const FileClaim* claim) {
      return (claim->entry == 0) == (claim->problem == problem);
    };
    for (const auto& [file, claims] : claimed) {
      if (claims.size() > 1 && !std::ranges::all_of(claims, tells_apart)) files.insert(file);
    }
    return files;
  }

  std::optional<Message> fault_of(const HandedFile& file, bool is_text) const {
    try {
      is_text ? rules_.download.text_of(*file.item) : rules_.download.bytes_of(*file.item);
      return std::nullopt;
    } catch (const InputError& error) {
      return error.message();
    }
  }

  void doubt(const FileClaim& claim, const Message& reason, Weight weight) {
    if (settled_.insert(claim.file->item).second)
      handin_.unmatched.push_back({claim.file->item->path, reason});
    handin_.unmatched_files.push_back({claim.problem, weight, claim.order});
    served_.insert(claim.problem);
  }

  bool is_readable(const FileSet& set) {
    Bytes size;
    for (const FileClaim* claim : set) {
      size = size + claim->file->item->size;
      std::optional<Message> fault = fault_of(*claim->file, is_code(claim->name));
      if (!fault && size > rules_.config.source_limit) {
        fault = tr("the program's files together are too large: the limit is {}",
                   to_string(rules_.config.source_limit));
      }
      if (!fault) continue;
      doubt(*claim, *fault, Weight::strong);
      return false;
    }
    return true;
  }

  Answer& start_answer(std::size_t problem, const HandedFile& file) {
    served_.insert(problem);
    return handin_.answers.emplace_back(
        Answer{.problem = problem,
               .files = {},
               .order = order_of(file),
               .marked_late = file.marked_late,
               .own_folders = file.own_folders,
               .language = language_for(*problems_.at(problem), rules_.config),
               .is_by_names = true});
  }

  void add_answer(FileSet set) {
    if (!is_readable(set)) return;
    const FileClaim& start = *set.front();
    Answer& answer = start_answer(start.problem, *start.file);
    answer.is_named = start.fit != FileClaim::Fit::extension;
    answer.is_start = start.fit >= FileClaim::Fit::name;
    answer.is_test = is_named_as_test(*start.file) && !has_test_name(start.name);
    std::ranges::stable_sort(set, {}, [](const FileClaim* claim) {
      return std::tuple(is_header(claim->name), claim->entry, !is_entry_name(claim->name));
    });
    for (const FileClaim* claim : set) {
      (is_code(claim->name) ? answer.files : answer.data)
          .push_back({claim->file->item, claim->name, is_header(claim->name)});
      answer.is_chosen |= claim->fit == FileClaim::Fit::choice;
      answer.marked_late |= claim->file->marked_late;
      settled_.insert(claim->file->item);
      if (claim->fit == FileClaim::Fit::doubtful && is_for_another_kind(*claim->file))
        borrowed_.insert(claim->file->item);
    }
    if (answer.files.empty()) answer.files.push_back({start.file->item, start.name, true, false});
  }

  /// Whether its path names a problem that takes any files.
  bool is_for_another_kind(const HandedFile& file) const {
    const std::optional<std::size_t> home = placer_.of(file).problem;
    return home && !problems_.contains(*home);
  }

  /// It may have been handed in again, under another name.
  void doubt_if_later(const FileClaim& guess) {
    const auto is_earlier = [&](const Answer& answer) {
      return answer.problem != guess.problem || answer.order.precedes(guess.order);
    };
    if (!settled_.contains(guess.file->item) && std::ranges::all_of(handin_.answers, is_earlier))
      doubt(guess, tr("it came in later, but is not named {}", guess.name), Weight::plain);
  }

  void doubt_if_shared(const HandedFile& file, const FileSet& claims) {
    const auto is_first = [](const FileClaim* claim) { return claim->entry == 0; };
    if (settled_.contains(file.item) || std::ranges::count_if(claims, is_first) < 2) return;
    for (const FileClaim* claim : claims)
      doubt(*claim, tr("its name fits more than one problem"), Weight::plain);
  }

  /// An edited `main.c` is the provided one if it still speaks of a wanted file. Otherwise it may
  /// answer a problem that takes any files.
  bool is_own_copy(const HandedFile& file, const Problem& problem) const {
    if (!has_reserved_name(file, problem) || is_for_another_kind(file)) return false;
    if (!rules_.problems.takes_unnamed_files() || has_test_name(file.path) ||
        rules_.config.language_of(file.path) == nullptr || fault_of(file, true) ||
        is_copy_of(file, reserved_files(problem), rules_.download))
      return true;
    const std::string text = rules_.download.text_of(*file.item);
    return std::ranges::any_of(problem.submit, [&](const fs::path& entry) {
      return contains(text, entry.stem().string());
    });
  }

  /// A student who sent only other code for the problem is to learn what is missing.
  void add_incomplete(std::size_t position, const Problem& problem) {
    for (const HandedFile* file : files_) {
      if (served_.contains(position)) return;
      if (file->item->is_folder || settled_.contains(file->item) || !is_code(file->path) ||
          (placer_.likely(placer_.of(*file)) != position && !is_own_copy(*file, problem)))
        continue;
      start_answer(position, *file).files.push_back({file->item, file->path, true, false});
    }
  }

  void pass_over(const HandedFile& file, bool is_claimed) {
    if (file.item->is_folder || settled_.contains(file.item) || is_for_another_kind(file)) return;
    const bool is_copy = std::ranges::any_of(
        problems_, [&](const auto& one) { return is_own_copy(file, *one.second); });
    const bool is_spare = is_code(file.path) && (placer_.of(file).problem.has_value() ||
                                                 served_.size() == rules_.problems.count());
    if (!is_copy && !is_claimed && !is_spare) return;
    settled_.insert(file.item);
    const Message other = is_claimed ? tr("another file is taken in its place") : not_asked_for();
    handin_.ignored.push_back(
        {file.item->path, is_copy ? tr("the problem's own files and settings are used") : other});
  }

  const std::vector<HandedFile*>& files_;
  const SortingRules& rules_;
  const std::map<std::size_t, const Problem*>& problems_;
  Placer placer_;
  Handin& handin_;
  std::map<std::size_t, std::vector<FileClaim>> claims_;  ///< by problem
  std::vector<FileClaim> guesses_;                        ///< that are not taken
  std::set<std::size_t> served_;                          ///< problems with an answer or a doubt
  std::set<const Item*> settled_;
  std::set<const Item*> borrowed_;  ///< from the folder of a problem that takes any files
};

}  // namespace

Message not_asked_for() {
  return tr("the problem does not ask for it");
}

std::set<const Item*> take_wanted_files(const std::vector<HandedFile*>& files,
                                        const SortingRules& rules, Handin& handin) {
  if (rules.problems.naming_files().empty()) return {};
  return WantedFileSorter(files, rules, handin).sort();
}

}  // namespace grader
