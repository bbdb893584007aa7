#include "course/handin/intake.hpp"

#include "course/handin/clutter.hpp"
#include "course/handin/directory.hpp"
#include "course/handin/ownership.hpp"

namespace grader {
namespace {

bool is_work(const Item& item, const SortingRules& rules) {
  if (item.fault) return archive_ending(item.path) > 0;
  const auto wants_header = [](const auto& one) { return is_header(one.second->submit.front()); };
  return !item.is_folder && (rules.config.language_of(item.name()) != nullptr ||
                             (is_header(item.name()) &&
                              std::ranges::any_of(rules.problems.naming_files(), wants_header)));
}

Senders senders_of(const IntakeRules& rules, const Ownership& ownership) {
  const SortingRules& sorting = rules.sorting;
  if (!rules.only_student.empty()) return one_sender(sorting.download, rules.only_student);
  const Recognisers known{[&](const Item& item) { return is_work(item, sorting); },
                          [&](const std::string& text) { return ownership.knows(text); },
                          [&](const std::string& text) {
                            return ownership.fits_anyone(text) || ownership.names_team(text);
                          }};
  if (auto senders = senders_by_lms(sorting.download, sorting.problems, known))
    return std::move(*senders);
  return senders_by_name(sorting.download, sorting.problems, known);
}

/// Takes the files whose student the instructor has named from wherever they were.
std::map<std::string, std::vector<HandedFile>> take_owned(Senders& found,
                                                          const IntakeRules& rules) {
  std::map<std::string, std::vector<HandedFile>> owned;
  const auto take = [&](const HandedFile& piece) {
    const auto owner = rules.owners.find(piece.item->path);
    if (owner != rules.owners.end()) owned[owner->second].push_back(piece);
    return owner != rules.owners.end();
  };
  for (Sender& sender : found.senders) {
    const bool keeps_one =
        std::any_of(sender.pieces.begin(), sender.pieces.end(), [&](const HandedFile& piece) {
          const auto owner = rules.owners.find(piece.item->path);
          return owner == rules.owners.end() ||
                 is_one_of(folded(owner->second), {folded(sender.id), folded(sender.name)});
        });
    if (std::erase_if(sender.pieces, take) > 0 && !keeps_one) sender.is_firm = false;
  }
  std::erase_if(found.strays, [&](const Item* item) { return take(piece_at(*item, item->path)); });
  return owned;
}

class Register {
 public:
  Register(const IntakeRules& rules, const Ownership& ownership, Intake& intake)
      : rules_(rules), ownership_(ownership), intake_(intake) {
    for (const Person& person : rules.roster.people())
      intake_.students[add(person.id, person.shown_name(), &person)].doubt = person.doubt;
  }

  void enrol(const std::vector<Sender>& senders) {
    std::vector<Owners> owners;
    std::map<std::pair<std::string, std::size_t>, int> claims;
    const auto claim_of = [](const Owners& found) {
      return std::pair(found.team, *found.students.begin());
    };
    for (const Sender& sender : senders) {
      if (!owners.emplace_back(owners_of(sender)).students.empty())
        ++claims[claim_of(owners.back())];
    }
    for (std::size_t i = 0; i < senders.size(); ++i) {
      Owners& found = owners[i];
      const bool may_merge = intake_.lms == Lms::none &&
                             (!senders[i].has_namesake || (found.has_id && found.team.empty()));
      if (!found.students.empty() && claims[claim_of(found)] > 1 && !may_merge) {
        found = {.candidates = found.students,
                 .why_not = tr("two senders fit {} on the roster, which needs the system's own ids",
                               intake_.students[*found.students.begin()].id)};
      }
      for (const std::size_t student : found.students) {
        give(student, senders[i].pieces);
        if (!found.team.empty()) intake_.students[student].team = found.team;
      }
      if (found.lacks_team && rules_.teams != false) unknown_team_ = senders[i].name;
      if (!found.students.empty() || senders[i].pieces.empty()) continue;
      for (const std::size_t student : with_teammates(found.candidates))
        intake_.students[student].unmatched_files.push_back(
            {std::nullopt, UnmatchedFile::Weight::strong, {}});
      for (const HandedFile& piece : senders[i].pieces) set_aside(*piece.item, found.why_not);
    }
  }

  /// Each to whom the instructor names. One who is not on the roster is left for the caller to
  /// refuse.
  void give(const std::map<std::string, std::vector<HandedFile>>& owned) {
    const Roster known = roster_of(intake_.students);
    for (const auto& [who, pieces] : owned) {
      const auto found = find_named(known, who);
      if (const auto* position = std::get_if<std::size_t>(&found)) {
        const std::string& team = intake_.students[*position].team;
        for (const std::size_t student :
             team.empty() ? Positions{*position} : ownership_.teams().at(team))
          give(student, pieces);
      } else if (rules_.roster.empty() && known.with_name(who).empty()) {
        give(add(who, who, nullptr), pieces);
      } else {
        for (const HandedFile& piece : pieces) set_aside(*piece.item, std::get<Message>(found));
      }
    }
  }

  /// What one member handed in under their own name counts for the team, unless the assignment
  /// seems to be one that each does alone.
  void share_within_teams() {
    std::map<std::string, Positions> senders;
    bool seems_alone = false;
    for (const auto& [team, members] : ownership_.teams()) {
      const Student& first = intake_.students[*members.begin()];
      if (!rules_.teams.value_or(!first.person->is_in_group) || !first.team.empty()) continue;
      for (const std::size_t member : members) {
        if (has_work(member)) senders[team].insert(member);
      }
      seems_alone |= !rules_.teams && senders.contains(team) && senders[team].size() > 1;
    }
    for (const auto& [team, some] : senders) {
      std::vector<HandedFile> pieces;
      for (const std::size_t member : ownership_.teams().at(team))
        pieces.insert(pieces.end(), pieces_[member].begin(), pieces_[member].end());
      for (const std::size_t member : ownership_.teams().at(team)) {
        Student& student = intake_.students[member];
        if (!seems_alone) {
          student.team = team;
          pieces_[member] = pieces;
        } else if (!some.contains(member)) {
          student.doubt =
              tr("A teammate handed in, but some members of one team each handed in "
                 "their own. Add teams: true or teams: false to the assignment.");
        }
      }
    }
  }

  /// Each section of a class may number its own teams from 1.
  void hold_teams_that_may_be_two() {
    for (const auto& [team, members] : ownership_.teams()) {
      std::map<std::string, int> sections;
      for (const std::size_t member : members) ++sections[intake_.students[member].person->section];
      std::erase_if(sections, [](const auto& one) { return one.first.empty() || one.second < 2; });
      for (const std::size_t member : members) {
        if (sections.size() < 2 || intake_.students[member].team.empty()) continue;
        intake_.students[member].doubt =
            tr("The team '{}' is in the sections {} and {}. If those are two teams, give them two "
               "names on the roster. If they are one, remove its column for sections.",
               team, sections.begin()->first, sections.rbegin()->first);
      }
    }
  }

  void hold_possible_members() {
    for (std::size_t i = 0; i < pieces_.size() && !unknown_team_.empty(); ++i) {
      if (has_work(i) || intake_.students[i].doubt) continue;
      intake_.students[i].doubt =
          tr("They may be in a team such as '{}'. Pass a --roster with a column 'team', or add "
             "teams: false to the assignment.",
             unknown_team_);
    }
  }

  void set_aside(const Item& item, const Message& reason) {
    if (const std::optional<Message> clutter = as_clutter(item, item.name())) {
      intake_.ignored.push_back({item.path, *clutter});
    } else {
      intake_.unmatched.push_back({item.path, item.fault.value_or(reason)});
      if (intake_.ownerless.empty() && (item.is_misnamed || is_work(item, rules_.sorting)))
        intake_.ownerless = item.path;
    }
  }

  void sort_all() {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      Student& student = intake_.students[i];
      Handin handin = sort_handin(std::exchange(pieces_[i], {}), rules_.sorting);
      student.answers = std::move(handin.answers);
      student.unmatched_files.insert(student.unmatched_files.end(), handin.unmatched_files.begin(),
                                     handin.unmatched_files.end());
      for (const SetAside& one : handin.unmatched)
        intake_.unmatched.push_back({one.file, one.reason, student.id});
      for (const SetAside& one : handin.ignored)
        intake_.ignored.push_back({one.file, one.reason, student.id});
    }
  }

  static Message no_student() { return tr("its name does not say whose it is"); }

 private:
  Positions with_teammates(Positions students) const {
    for (const auto& [team, members] : ownership_.teams()) {
      const bool shares =
          rules_.teams.value_or(!rules_.roster.people()[*members.begin()].is_in_group);
      if (shares && !common_to(members, students).empty())
        students.insert(members.begin(), members.end());
    }
    return students;
  }

  bool has_work(std::size_t student) const {
    return std::ranges::any_of(pieces_[student], [&](const HandedFile& piece) {
      return is_work(*piece.item, rules_.sorting);
    });
  }

  std::size_t add(const std::string& id, const std::string& name, const Person* person) {
    intake_.students.push_back({id, name, person});
    pieces_.emplace_back();
    return pieces_.size() - 1;
  }

  void give(std::size_t position, const std::vector<HandedFile>& pieces) {
    pieces_[position].insert(pieces_[position].end(), pieces.begin(), pieces.end());
  }

  Owners owners_of(const Sender& sender) {
    if (!rules_.roster.empty()) return ownership_.of(sender, intake_.lms);
    if (!sender.is_firm) return {.why_not = no_student()};
    return {.students = {add(sender.id, sender.name, nullptr)}};
  }

  const IntakeRules& rules_;
  const Ownership& ownership_;
  Intake& intake_;
  std::vector<std::vector<HandedFile>> pieces_;  ///< of each student
  std::string unknown_team_;
};

}  // namespace

bool is_worth_reading(const std::string& name, const Config& config) {
  return config.language_of(name) != nullptr || is_header(name) || name == "README.md" ||
         (config.keeps_data_files && contains(name, ".") && archive_ending(name) == 0) ||
         (name.ends_with(".txt") && contains_any(name, {"_attempt_", "_시도_"}));
}

Roster roster_of(const std::vector<Student>& students) {
  std::vector<Person> people;
  for (const Student& student : students) {
    const Person own{{student.name, {{IdKind::unstated, student.id}}}, student.id};
    people.push_back(student.person != nullptr ? *student.person : own);
  }
  return Roster(std::move(people));
}

Intake take_in(const IntakeRules& rules) {
  const Ownership ownership(rules.roster);
  Senders found = senders_of(rules, ownership);
  Intake intake{found.lms, {}, {}, {}};
  const auto owned = take_owned(found, rules);
  Register students(rules, ownership, intake);
  students.enrol(found.senders);
  students.give(owned);
  students.share_within_teams();
  students.hold_teams_that_may_be_two();
  students.hold_possible_members();
  for (const Item* item : found.strays) students.set_aside(*item, Register::no_student());
  for (const Item* item : found.receipts) intake.ignored.push_back({item->path, tr("a receipt")});
  students.sort_all();
  if (rules.roster.empty()) {
    std::stable_sort(intake.students.begin(), intake.students.end(),
                     [](const Student& a, const Student& b) { return natural_less(a.id, b.id); });
  }
  return intake;
}

}  // namespace grader
