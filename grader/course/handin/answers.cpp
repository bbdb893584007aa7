#include "course/handin/answers.hpp"

#include "course/handin/clutter.hpp"
#include "course/handin/placing.hpp"
#include "course/handin/wanted_files.hpp"
#include "languages/tool_folders.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

using Weight = UnmatchedFile::Weight;

bool is_other_archive(const HandedFile& piece) {
  return is_one_of(lower_case(fs::path(piece.path).extension().string()),
                   {".rar", ".egg", ".alz", ".gz"});
}

/// `maze.cpp` comes before `maze_v2.cpp`, but beside `maze_v1.cpp` it may well be the final one.
void number_unmarked(std::vector<Answer>& answers) {
  std::map<std::size_t, int> highest;
  std::set<std::size_t> counted_from_one;
  for (const Answer& answer : answers) {
    highest[answer.problem] = std::max(highest[answer.problem], answer.order.number);
    if (answer.order.number == 1 && !contains(answer.path(), "(1)"))
      counted_from_one.insert(answer.problem);
  }
  for (Answer& answer : answers) {
    if (answer.order.number == 0 && counted_from_one.contains(answer.problem))
      answer.order.number = highest[answer.problem];
  }
}

Message why_no_source(const HandedFile& piece) {
  if (is_one_of(piece.path, {"text.html", "link.html", "onlinetext.html"})) {
    return tr("it is typed text or a link, not a source file");
  }
  if (is_other_archive(piece)) {
    return tr("archives of this kind are not opened; unpack it, or ask for a zip");
  }
  return tr("it is not a source file of any known language");
}

/// Whether it is in that folder, and in no archive within that.
bool lies_open_in(const std::string& folder, const HandedFile& piece) {
  if (!folder.empty() && !piece.path.starts_with(folder + "/")) return false;
  return std::ranges::none_of(split_at(piece.path.substr(folder.size()), '/'), archive_ending);
}

/// Sorts the files of one attempt. Those that are `settled` only help other programs.
class Sorter {
 public:
  Sorter(const SortingRules& rules, const std::vector<HandedFile*>& pieces,
         const std::set<const Item*>& settled, Handin& handin)
      : rules_(rules),
        pieces_(pieces),
        settled_(settled),
        placer_(rules, pieces),
        handin_(handin) {}

  void sort() {
    for (const HandedFile* piece : pieces_) take(*piece);
    restore_given_names(pieces_, sources_);
    const SourceGraph web(sources_);
    std::vector<std::vector<SourceGraph::Member>> nameless;
    std::vector<const Source*> tests;
    for (const Source& source : sources_) {
      if (settled_.contains(source.piece->item)) used_.insert(&source);
    }
    for (const Source& source : sources_) {
      const Placing placing = placer_.of(source, web);
      if (settled_.contains(source.piece->item) || !placer_.is_entry(source, placing, web))
        continue;
      const std::vector<SourceGraph::Member> members = web.program_of(source);
      if (placing.problem) {
        add_answer(members, *placing.problem, !source.is_test);
      } else if (placing.objection) {
        refuse(members, *placing.objection,
               placing.is_elsewhere ? std::nullopt : std::optional(Weight::plain));
      } else if (const auto problem = placer_.likely({problem_of_helpers(members)})) {
        add_answer(members, *problem, false);
      } else if (source.is_test && checks_other_file(source, members)) {
        tests.push_back(&source);
      } else {
        nameless.push_back(members);
      }
    }
    for (const auto& members : nameless) refuse(members, no_problem(), Weight::plain);
    for (const Source* test : tests) {
      if (used_.insert(test).second)
        handin_.ignored.push_back({test->piece->item->path, own_test()});
    }
    for (const Source& source : sources_) {
      if (!used_.contains(&source) && source.language != nullptr) take_leftover(source, web);
    }
    add_whole_folders(web);
    for (const Source& source : sources_) {
      if (used_.contains(&source) || in_whole_.contains(&source)) continue;
      refuse(*source.piece, tr("no program uses it"), Weight::faint);
    }
  }

 private:
  /// A lone `test.py` may well be an answer.
  static bool checks_other_file(const Source& source,
                                const std::vector<SourceGraph::Member>& members) {
    return members.size() > 1 || !is_one_of(folded(source.piece->hints.back()), {"test", "테스트"});
  }

  /// Gives each program the rest of its folder too, so that its toolchain can tell what it needs.
  void add_whole_folders(const SourceGraph& web) {
    std::map<std::tuple<std::string, std::size_t, const Language*>, std::vector<std::size_t>>
        rivals;
    for (const auto& [position, entry] : entries_) {
      rivals[{placer_.folder_around(*entry->piece), handin_.answers[position].problem,
              entry->language}]
          .push_back(position);
    }
    for (const auto& [key, positions] : rivals) {
      const auto& [folder, problem, language] = key;
      std::vector<const Source*> files;
      for (const std::vector<Source>* list : {&sources_, &blanks_}) {
        for (const Source& source : *list) {
          const Placing placing = placer_.of(*source.piece);
          const bool is_anothers =
              (placing.objection || placing.problem.value_or(problem) != problem) &&
              rules_.problems.count() > 1 && web.starts_program(source);
          if ((source.language == language || source.language == nullptr) && !is_anothers &&
              !settled_.contains(source.piece->item) && !placing.is_elsewhere &&
              lies_open_in(folder, *source.piece))
            files.push_back(&source);
        }
      }
      add_whole_folder(files, positions, web);
    }
  }

  void add_whole_folder(std::vector<const Source*> files, const std::vector<std::size_t>& rivals,
                        const SourceGraph& web) {
    std::vector<std::size_t> programs = rivals;
    std::erase_if(programs, [&](std::size_t i) { return handin_.answers[i].is_test; });
    const auto rank = [](const Source* source) {
      return std::pair(source->language == nullptr || !is_entry_name(source->piece->path),
                       entry_rank(source->piece->path));
    };
    auto named = std::ranges::min_element(files, {}, rank);
    if (named != files.end() && rank(*named).first) named = files.end();
    const auto starting = std::ranges::find_if(
        rivals, [&](std::size_t i) { return named != files.end() && entries_.at(i) == *named; });
    std::size_t host =
        starting != rivals.end() ? *starting : (programs.empty() ? rivals : programs).front();
    const std::size_t problem = handin_.answers[host].problem;
    const bool needs_entry = needs_named_entry(*handin_.answers[host].language) &&
                             rules_.problems.function_of(problem).empty();
    if (needs_entry && named != files.end() && starting == rivals.end()) {
      if (!add_answer(web.program_of(**named), problem, false)) return;
      host = handin_.answers.size() - 1;
    }
    if (needs_entry && named == files.end() && programs.size() > 1) return;
    Answer& answer = handin_.answers[host];
    const Source& entry = *entries_.at(host);
    answer.is_start = is_entry_name(entry.piece->path);
    std::erase_if(files, [&](const Source* source) {
      const AttemptOrder order = order_of(*source->piece);
      const bool would_clash =
          source->is_test && !source->is_script() && web.starts_program(*source);
      return would_clash || order.precedes(answer.order) || answer.order.precedes(order);
    });
    const std::vector<SourceGraph::Member> members = whole_program(entry, files);
    Answer whole = answer_of(members, problem, answer.is_named);
    if (rules_.config.keeps_data_files) whole.data = data_beside(members.front());
    const auto is_in_answer = [&](const Answer::File& file) {
      return std::ranges::any_of(answer.files, [&](const Answer::File& own) {
        return own.item == file.item && own.name == file.name && own.support == file.support;
      });
    };
    const bool is_same =
        whole.files.size() == answer.files.size() && std::ranges::all_of(whole.files, is_in_answer);
    if ((is_same && whole.data.empty()) || size_of(members) > rules_.config.source_limit) return;
    answer.whole = std::make_shared<Answer>(std::move(whole));
    for (const auto& member : members) in_whole_.insert(member.source);
  }

  /// The files that are no sources, in the folder from which the entry has its name.
  std::vector<Answer::File> data_beside(const SourceGraph::Member& entry) const {
    const std::string& path = entry.source->piece->path;
    const std::string start = path.substr(0, path.size() - entry.name.size());
    std::vector<Answer::File> data;
    Bytes size;
    for (const HandedFile* piece : pieces_) {
      const Item& item = *piece->item;
      if (!piece->path.starts_with(start) || item.is_folder || item.fault ||
          (item.offset < 0 && item.on_disk.empty()) || is_header(piece->path) ||
          rules_.config.language_of(piece->path) != nullptr ||
          size + item.size > rules_.config.source_limit)
        continue;
      size = size + item.size;
      data.push_back({&item, piece->path.substr(start.size())});
    }
    return data;
  }

  void take(const HandedFile& piece) {
    const Item& item = *piece.item;
    const Language* language = rules_.config.language_of(piece.path);
    if (settled_.contains(&item)) {
      if (rules_.problems.takes_unnamed_files() && (language != nullptr || is_header(piece.path)))
        take_source(piece, language);
    } else if (const std::optional<Message> clutter = as_clutter(item, piece.path)) {
      handin_.ignored.push_back({item.path, *clutter});
    } else if (item.fault) {
      const bool may_answer =
          language != nullptr || archive_ending(item.path) > 0 || item.path.ends_with('/');
      refuse(piece, *item.fault, may_answer ? Weight::strong : Weight::faint);
    } else if (is_built(item)) {
      handin_.ignored.push_back({item.path, tr("a built program, not a source")});
    } else if (is_other_archive(piece)) {
      refuse(piece, why_no_source(piece), Weight::strong);
    } else if (language == nullptr && !is_header(piece.path)) {
      const bool is_document = is_one_of(
          lower_case(fs::path(piece.path).extension().string()),
          {".pdf", ".docx", ".doc", ".hwp", ".hwpx", ".pptx", ".md", ".png", ".jpg", ".html", ""});
      refuse(piece, why_no_source(piece),
             (is_document || is_named_as_test(piece)) && !placer_.of(piece).problem
                 ? Weight::faint
                 : Weight::plain);
    } else {
      take_source(piece, language);
    }
  }

  void take_source(const HandedFile& piece, const Language* language) {
    try {
      const std::string text = rules_.download.text_of(*piece.item);
      if (!trim(text).empty() || language == nullptr || piece.path.ends_with("__init__.py")) {
        sources_.emplace_back(piece, language, text);
        return;
      }
      blanks_.emplace_back(piece, language, text);
      refuse(piece, tr("it is empty"), Weight::plain);
    } catch (const InputError& error) {
      refuse(piece, error.message(), Weight::strong);
    }
  }

  void refuse(const HandedFile& piece, const Message& reason, std::optional<Weight> weight) {
    if (settled_.contains(piece.item)) return;
    handin_.unmatched.push_back({piece.item->path, reason});
    const Placing placing = placer_.of(piece);
    // Where every problem names its files, one that is readable is none of them.
    if (weight == Weight::plain && !placing.problem && !rules_.problems.takes_unnamed_files())
      weight = Weight::faint;
    if (weight && !placing.is_elsewhere)
      handin_.unmatched_files.push_back({placing.problem, *weight, order_of(piece)});
  }

  void refuse(const std::vector<SourceGraph::Member>& members, const Message& reason,
              std::optional<Weight> weight) {
    for (const auto& member : members) {
      if (used_.insert(member.source).second) refuse(*member.source->piece, reason, weight);
    }
  }

  Answer answer_of(const std::vector<SourceGraph::Member>& members, std::size_t problem,
                   bool is_named) const {
    const Source& entry = *members.front().source;
    Answer answer{.problem = problem,
                  .files = {},
                  .order = order_of(*entry.piece),
                  .own_folders = entry.piece->own_folders,
                  .is_chosen = rules_.chosen.contains(entry.piece->item->path),
                  .is_named = is_named,
                  .language = entry.language,
                  .is_test = entry.is_test};
    for (const auto& member : members) {
      answer.files.push_back({member.source->piece->item, member.name, member.included});
      answer.marked_late |= member.source->piece->marked_late;
    }
    return answer;
  }

  static Bytes size_of(const std::vector<SourceGraph::Member>& members) {
    Bytes size;
    for (const auto& member : members) size = size + member.source->piece->item->size;
    return size;
  }

  bool add_answer(const std::vector<SourceGraph::Member>& members, std::size_t problem,
                  bool is_named) {
    if (rules_.problems.naming_files().contains(problem)) {
      if (used_.insert(members.front().source).second)
        handin_.ignored.push_back({members.front().source->piece->item->path, not_asked_for()});
      return false;
    }
    if (size_of(members) > rules_.config.source_limit) {
      refuse(members,
             tr("the program's files together are too large: the limit is {}",
                to_string(rules_.config.source_limit)),
             Weight::strong);
      return false;
    }
    for (const auto& member : members) used_.insert(member.source);
    const Source* entry = members.front().source;
    answered_.insert(problem);
    entries_[handin_.answers.size()] = entry;
    handin_.answers.push_back(answer_of(members, problem, is_named));
    return true;
  }

  /// The one problem that a program's other files are named for.
  std::optional<std::size_t> problem_of_helpers(
      const std::vector<SourceGraph::Member>& members) const {
    std::set<std::size_t> named;
    for (const auto& member : members) {
      if (const auto problem = placer_.of(*member.source->piece).problem) named.insert(*problem);
    }
    return named.size() == 1 ? std::optional(*named.begin()) : std::nullopt;
  }

  bool is_other_attempt(const Source& source, std::size_t problem) const {
    const AttemptOrder order = order_of(*source.piece);
    return std::any_of(handin_.answers.begin(), handin_.answers.end(), [&](const Answer& answer) {
      return answer.problem == problem && answer.language == source.language &&
             (order.precedes(answer.order) || answer.order.precedes(order)) &&
             (order.plain_path == answer.order.plain_path ||
              answer.files.front().name == source.piece->path);
    });
  }

  /// With nothing else for its problem, or as an attempt, it is judged, so that its author sees
  /// what it lacks.
  void take_leftover(const Source& source, const SourceGraph& web) {
    const Placing placing = placer_.of(source, web);
    const std::optional<std::size_t> problem = placer_.likely(placing);
    if (source.words.empty() && source.piece->path.ends_with("__init__.py")) return;
    if (source.is_test && !answered_.empty()) {
      used_.insert(&source);
      handin_.ignored.push_back({source.piece->item->path, own_test()});
    } else if (problem && (!answered_.contains(*problem) || is_other_attempt(source, *problem))) {
      add_answer(web.program_of(source), *problem, false);
    } else if (!problem) {
      refuse({{&source, ""}}, placing.objection.value_or(no_problem()), Weight::plain);
    }
  }

  static Message no_problem() { return tr("its name does not say which problem it is for"); }

  const SortingRules& rules_;
  const std::vector<HandedFile*>& pieces_;
  const std::set<const Item*>& settled_;
  Placer placer_;
  Handin& handin_;
  std::vector<Source> sources_;
  std::vector<Source> blanks_;
  std::map<std::size_t, const Source*> entries_;  ///< by the position of their answers
  std::set<const Source*> used_;
  std::set<const Source*> in_whole_;
  std::set<std::size_t> answered_;
};

}  // namespace

bool Answer::overlaps(const Answer& other) const {
  const auto starts_within = [](const Answer& part, const Answer& all) {
    return std::any_of(all.files.begin(), all.files.end(),
                       [&](const File& file) { return file.item == part.files.front().item; });
  };
  return !is_by_names && (starts_within(*this, other) || starts_within(other, *this));
}

Message own_test() {
  return tr("the student's own test");
}

Handin sort_handin(std::vector<HandedFile> pieces, const SortingRules& rules) {
  std::map<std::string, std::vector<HandedFile*>> attempts;
  std::vector<HandedFile*> all;
  for (HandedFile& piece : pieces) attempts[piece.stamp].push_back(all.emplace_back(&piece));
  Handin handin;
  const std::set<const Item*> settled = take_wanted_files(all, rules, handin);
  for (const auto& [stamp, together] : attempts) Sorter(rules, together, settled, handin).sort();
  number_unmarked(handin.answers);
  for (const HandedFile& piece : pieces) {
    const bool is_unread = piece.item->is_folder && is_tool_folder(piece.item->name());
    if (!handin.answers.empty() || !(is_built(*piece.item) || is_unread) || piece.item->fault)
      continue;
    std::erase_if(handin.ignored,
                  [&](const SetAside& one) { return one.file == piece.item->path; });
    handin.unmatched.push_back(
        {piece.item->path, is_unread
                               ? tr("a build tool's folder is not read; move any source out of it")
                               : tr("it is a built program, and its source is missing")});
    handin.unmatched_files.push_back({std::nullopt, Weight::faint, {}});
  }
  return handin;
}

Submission submission_of(const Answer& answer, const Download& download, const Language& language) {
  Submission submission{{}, &language};
  for (const Answer::File& file : answer.files) {
    if (!file.is_wanted) continue;
    SourceFile source{file.name, download.text_of(*file.item), file.support};
    if (std::string bytes = download.bytes_of(*file.item); bytes != source.text)
      source.saved = std::move(bytes);
    submission.files.push_back(std::move(source));
  }
  if (submission.files.empty()) submission.files.push_back({"-", "", true});  // for reports to name
  for (const Answer::File& file : answer.data)
    submission.data[file.name] = download.bytes_of(*file.item);
  return submission;
}

}  // namespace grader
