#include "handin/answers.hpp"

#include "base/error.hpp"
#include "handin/clutter.hpp"
#include "handin/sources.hpp"
#include "language/tool_folders.hpp"

namespace grader {
namespace {

using Weight = Misgiving::Weight;

/// What a file's surroundings say of its problem.
struct Placing {
  std::optional<std::size_t> problem;
  std::optional<Message> objection{};
  bool is_elsewhere = false;  ///< it is surely for a problem outside the assignment
};

std::string folder_of(const Piece& piece) {
  return fs::path(piece.item->path).parent_path();
}

bool is_other_archive(const Piece& piece) {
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

Message why_no_source(const Piece& piece) {
  if (is_one_of(piece.path, {"text.html", "link.html", "onlinetext.html"})) {
    return tr("it is typed text or a link, not a source file",
              "소스 파일이 아니라 직접 입력한 글이나 링크입니다");
  }
  if (is_other_archive(piece)) {
    return tr("archives of this kind are not opened; unpack it, or ask for a zip",
              "이 형식의 압축 파일은 열지 않습니다. 직접 풀거나 zip으로 다시 받으세요");
  }
  return tr("it is not a source file of any known language", "알려진 언어의 소스 파일이 아닙니다");
}

/// Sorts the files of one attempt.
class Sorter {
 public:
  Sorter(const SortingRules& rules, Handin& handin) : rules_(rules), handin_(handin) {}

  void sort(const std::vector<Piece*>& pieces) {
    for (const Piece* piece : pieces) note_hub_readme(*piece);
    for (const Piece* piece : pieces) take(*piece);
    restore_given_names(pieces);
    const SourceWeb web(sources_);
    std::vector<std::vector<SourceWeb::Member>> nameless;
    std::vector<const Source*> tests;
    for (const Source& source : sources_) {
      const Placing placing = placing_of(source, web);
      if (!is_entry(source, placing, web)) continue;
      const std::vector<SourceWeb::Member> members = web.program_of(source);
      if (placing.problem) {
        add_answer(members, *placing.problem, !source.is_test);
      } else if (placing.objection) {
        refuse(members, *placing.objection,
               placing.is_elsewhere ? std::nullopt : std::optional(Weight::plain));
      } else if (const auto problem = likely({problem_of_helpers(members)})) {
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
      refuse(*source.piece, tr("no program uses it", "이 파일을 쓰는 프로그램이 없습니다"),
             Weight::faint);
    }
  }

 private:
  /// A file that another one imports as `part-1` was not renamed by Canvas.
  void restore_given_names(const std::vector<Piece*>& pieces) const {
    std::set<std::string> imported;
    for (const Source& source : sources_) {
      for (const std::string& import : source.imports) imported.insert(fs::path(import).stem());
    }
    for (Piece* piece : pieces) {
      if (!piece->given_name.empty() && imported.contains(fs::path(piece->given_name).stem()))
        piece->path = piece->given_name;
    }
  }

  /// A lone `test.py` may well be an answer.
  static bool checks_other_file(const Source& source,
                                const std::vector<SourceWeb::Member>& members) {
    return members.size() > 1 || !is_one_of(folded(source.piece->hints.back()), {"test", "테스트"});
  }

  /// The innermost archive, or folder named for a problem or an attempt, that the file lies in.
  std::string folder_around(const Piece& piece) const {
    const Strings steps = split_at(piece.path, '/');
    std::size_t depth = steps.size() - 1;
    while (depth > 0 && archive_ending(steps[depth - 1]) == 0 &&
           !attempt_mark(piece.hints[depth - 1]) &&
           (rules_.problems.count() == 1 ||
            rules_.problems.in(piece.hints[depth - 1]).problems.empty()))
      --depth;
    return join(Strings(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(depth)), "/");
  }

  /// Gives each program the rest of its folder too, so that its toolchain can tell what it needs.
  void add_whole_folders(const SourceWeb& web) {
    std::map<std::tuple<std::string, std::size_t, const Language*>, std::vector<std::size_t>>
        rivals;
    for (const auto& [position, entry] : entries_) {
      rivals[{folder_around(*entry->piece), handin_.answers[position].problem, entry->language}]
          .push_back(position);
    }
    for (const auto& [key, positions] : rivals) {
      const auto& [folder, problem, language] = key;
      std::vector<const Source*> files;
      for (const std::vector<Source>* list : {&sources_, &blanks_}) {
        for (const Source& source : *list) {
          const Placing placing = placing_of(*source.piece);
          const bool is_anothers =
              (placing.objection || placing.problem.value_or(problem) != problem) &&
              rules_.problems.count() > 1 && web.starts_program(source);
          if ((source.language == language || source.language == nullptr) && !is_anothers &&
              !placing.is_elsewhere &&
              (folder.empty() || source.piece->path.starts_with(folder + "/")))
            files.push_back(&source);
        }
      }
      add_whole_folder(files, positions, web);
    }
  }

  void add_whole_folder(std::vector<const Source*> files, const std::vector<std::size_t>& rivals,
                        const SourceWeb& web) {
    std::vector<std::size_t> programs = rivals;
    std::erase_if(programs, [&](std::size_t i) { return handin_.answers[i].is_test; });
    const auto named = std::ranges::find_if(files, [](const Source* source) {
      return source->language != nullptr && is_entry_name(source->piece->path);
    });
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
      return order.precedes(answer.order) || answer.order.precedes(order);
    });
    const std::vector<SourceWeb::Member> members = whole_program(entry, files);
    Answer whole = answer_of(members, problem, answer.is_named);
    const auto is_in_answer = [&](const Answer::File& file) {
      return std::ranges::any_of(answer.files, [&](const Answer::File& own) {
        return own.item == file.item && own.name == file.name && own.support == file.support;
      });
    };
    const bool is_same =
        whole.files.size() == answer.files.size() && std::ranges::all_of(whole.files, is_in_answer);
    if (is_same || size_of(members) > rules_.config.source_limit) return;
    answer.whole = std::make_shared<Answer>(std::move(whole));
    for (const auto& member : members) in_whole_.insert(member.source);
  }

  void note_hub_readme(const Piece& piece) {
    if (piece.item->name() != "README.md" || piece.item->is_folder) return;
    try {
      const std::string text = rules_.download.text_of(*piece.item);
      const std::optional<std::string> alias = linked_alias(text);
      if (alias && text.starts_with("# [")) hub_aliases_[folder_of(piece)] = *alias;
    } catch (const InputError&) {
      return;  // then the path must tell
    }
  }

  Placing placing_of(const Piece& piece) const {
    const ProblemNames& problems = rules_.problems;
    if (const auto chosen = rules_.chosen.find(piece.item->path); chosen != rules_.chosen.end())
      return {chosen->second};
    const auto outside = [](const std::string& name) {
      return tr("it is for {}, which is not in the assignment", "과제에 없는 문제 {}의 풀이입니다",
                name);
    };
    const auto readme = hub_aliases_.find(folder_of(piece));
    if (const auto alias =
            readme != hub_aliases_.end() ? readme->second : hub_alias(split_at(piece.path, '/'))) {
      if (const auto problem = problems.named(*alias)) return {problem};
      if (problems.takes_any()) return {0};
      return {std::nullopt, outside(*alias), true};
    }
    std::string other;
    for (std::size_t i = piece.hints.size(); i > 0; --i) {
      const ProblemNames::Mention mention = problems.in(piece.hints[i - 1]);
      if (mention.problems.size() == 1) return {mention.problems.front()};
      if (mention.problems.size() > 1) {
        return {std::nullopt,
                tr("its name fits more than one problem", "이름이 여러 문제에 해당합니다")};
      }
      if (other.empty()) other = mention.other;
    }
    return other.empty() ? Placing{} : Placing{std::nullopt, outside(other)};
  }

  /// Failing its path, a link in it tells, or else that it defines the function of one problem.
  Placing placing_of(const Source& source, const SourceWeb& web) const {
    const ProblemNames& problems = rules_.problems;
    Placing placing = placing_of(*source.piece);
    if (placing.problem || placing.objection || problems.count() == 1) return placing;
    if (source.alias && problems.named(*source.alias)) return {problems.named(*source.alias)};
    if (source.defines.contains("main") && web.starts_program(source)) return placing;
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < problems.count(); ++i) {
      if (source.defines.contains(problems.function_of(i))) fitting.push_back(i);
    }
    const bool reads_input = source.words.contains("input") || source.words.contains("stdin");
    if (fitting.size() == 1 && !reads_input) placing.problem = fitting.front();
    return placing;
  }

  std::optional<std::size_t> likely(const Placing& placing) const {
    const bool only_one = rules_.problems.count() == 1 && !placing.objection;
    return !placing.problem && only_one ? 0 : placing.problem;
  }

  bool is_entry(const Source& source, const Placing& placing, const SourceWeb& web) const {
    if (source.language == nullptr) return false;
    if (rules_.chosen.contains(source.piece->item->path)) return true;
    const std::optional<std::size_t> problem = likely(placing);
    const std::string function = problem ? rules_.problems.function_of(*problem) : "";
    if (!function.empty()) return source.defines.contains(function);
    if (web.starts_program(source)) return true;
    // What imports it may be only its test, or the answer to another problem.
    return problem && source.is_script() &&
           (source.words.contains("__name__") ||
            !rules_.problems.in(fs::path(source.piece->path).stem().string()).problems.empty());
  }

  void take(const Piece& piece) {
    const Item& item = *piece.item;
    const Language* language = rules_.config.language_of(piece.path);
    if (const std::optional<Message> clutter = as_clutter(item, piece.path)) {
      handin_.ignored.push_back({item.path, *clutter});
    } else if (item.fault) {
      const bool may_answer =
          language != nullptr || archive_ending(item.path) > 0 || item.path.ends_with('/');
      refuse(piece, *item.fault, may_answer ? Weight::strong : Weight::faint);
    } else if (is_built(item)) {
      handin_.ignored.push_back(
          {item.path, tr("a built program, not a source", "소스가 아닌 빌드 결과물")});
    } else if (is_other_archive(piece)) {
      refuse(piece, why_no_source(piece), Weight::strong);
    } else if (language == nullptr && !is_header(piece.path)) {
      const bool is_document = is_one_of(
          lower_case(fs::path(piece.path).extension().string()),
          {".pdf", ".docx", ".doc", ".hwp", ".hwpx", ".pptx", ".md", ".png", ".jpg", ".html", ""});
      refuse(piece, why_no_source(piece),
             is_document && !placing_of(piece).problem ? Weight::faint : Weight::plain);
    } else {
      take_source(piece, language);
    }
  }

  void take_source(const Piece& piece, const Language* language) {
    try {
      const std::string text = rules_.download.text_of(*piece.item);
      if (!trim(text).empty() || language == nullptr || piece.path.ends_with("__init__.py")) {
        sources_.emplace_back(piece, language, text);
        return;
      }
      blanks_.emplace_back(piece, language, text);
      refuse(piece, tr("it is empty", "비어 있습니다"), Weight::plain);
    } catch (const InputError& error) {
      refuse(piece, error.message(), Weight::strong);
    }
  }

  void refuse(const Piece& piece, const Message& reason, std::optional<Weight> weight) {
    handin_.unmatched.push_back({piece.item->path, reason});
    const Placing placing = placing_of(piece);
    if (weight && !placing.is_elsewhere)
      handin_.misgivings.push_back({placing.problem, *weight, order_of(piece)});
  }

  void refuse(const std::vector<SourceWeb::Member>& members, const Message& reason,
              std::optional<Weight> weight) {
    for (const auto& member : members) {
      if (used_.insert(member.source).second) refuse(*member.source->piece, reason, weight);
    }
  }

  Answer answer_of(const std::vector<SourceWeb::Member>& members, std::size_t problem,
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

  static Bytes size_of(const std::vector<SourceWeb::Member>& members) {
    Bytes size;
    for (const auto& member : members) size = size + member.source->piece->item->size;
    return size;
  }

  bool add_answer(const std::vector<SourceWeb::Member>& members, std::size_t problem,
                  bool is_named) {
    if (size_of(members) > rules_.config.source_limit) {
      refuse(members,
             tr("the program's files together are too large: the limit is {}",
                "프로그램의 파일을 모두 합치면 너무 큽니다. 한도는 {}입니다",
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
      const std::vector<SourceWeb::Member>& members) const {
    std::set<std::size_t> named;
    for (const auto& member : members) {
      if (const auto problem = placing_of(*member.source->piece).problem) named.insert(*problem);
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
  void take_leftover(const Source& source, const SourceWeb& web) {
    const Placing placing = placing_of(source, web);
    const std::optional<std::size_t> problem = likely(placing);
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

  static Message no_problem() {
    return tr("its name does not say which problem it is for",
              "이름으로는 어느 문제의 풀이인지 알 수 없습니다");
  }

  const SortingRules& rules_;
  Handin& handin_;
  std::map<std::string, std::string> hub_aliases_;  ///< by folder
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
  return starts_within(*this, other) || starts_within(other, *this);
}

Message own_test() {
  return tr("the student's own test", "학생이 만든 테스트");
}

Handin sort_handin(std::vector<Piece> pieces, const SortingRules& rules) {
  std::map<std::string, std::vector<Piece*>> attempts;
  for (Piece& piece : pieces) attempts[piece.stamp].push_back(&piece);
  Handin handin;
  for (const auto& [stamp, together] : attempts) Sorter(rules, handin).sort(together);
  number_unmarked(handin.answers);
  for (const Piece& piece : pieces) {
    const bool is_unread = piece.item->is_folder && is_tool_folder(piece.item->name());
    if (!handin.answers.empty() || !(is_built(*piece.item) || is_unread) || piece.item->fault)
      continue;
    std::erase_if(handin.ignored,
                  [&](const SetAside& one) { return one.file == piece.item->path; });
    handin.unmatched.push_back(
        {piece.item->path,
         is_unread ? tr("a build tool's folder is not read; move any source out of it",
                        "빌드 도구의 폴더는 읽지 않습니다. 소스가 있으면 밖으로 옮기세요")
                   : tr("it is a built program, and its source is missing",
                        "빌드 결과물만 있고 소스가 없습니다")});
    handin.misgivings.push_back({std::nullopt, Weight::faint, {}});
  }
  return handin;
}

Submission submission_of(const Answer& answer, const Download& download, const Language& language) {
  Submission submission{{}, &language};
  for (const Answer::File& file : answer.files)
    submission.files.push_back({file.name, download.text_of(*file.item), file.support});
  return submission;
}

}  // namespace grader
