#pragma once

#include <set>

#include "course/handin/student_sheet.hpp"

namespace grader {

/// Of students on a roster.
using Positions = std::set<std::size_t>;

/// Who someone is on a roster.
struct Match {
  std::optional<std::size_t> position{};
  std::optional<IdKind> by{};  ///< empty if only the name fits
  Positions candidates{};      ///< with no position: those whom it could be
  Message why_not{};           ///< with no position
};

/// The same for ids that differ only in case, punctuation or leading zeros.
std::string loose_key(std::string_view key);

/// The students of a class.
class Roster {
 public:
  Roster() = default;
  explicit Roster(std::vector<Person> people);

  /// Adds those of a second list. One who is here already gains its identifiers, team and time.
  /// Where a row could be more than one student, or contradicts one, they get a doubt.
  void merge(std::vector<Person> people);

  const std::vector<Person>& people() const { return people_; }
  bool empty() const { return people_.empty(); }
  bool has_kind(IdKind kind) const { return kinds_.contains(kind); }

  /// An identifier fits one of its own kind unless the name speaks against it, and one of another
  /// kind only if the name speaks for it. A name alone fits if no identifier speaks against it.
  Match find(const Identity& sought) const;

  /// For each of a sheet's rows. No two get the same student.
  std::vector<Match> find_each(const std::vector<Person>& rows) const;

  /// Each holder of an identifier, with that identifier as they have it.
  using Holders = std::vector<std::pair<std::size_t, Identifier>>;
  const Holders& holders_of(std::string_view value) const;  ///< by its loose key

  /// In any rotation of its words.
  Positions with_name(const std::string& name) const;

  /// Why `who` is not just one of the students.
  Match no_match(const std::string& who, Positions candidates) const;

 private:
  void index(std::size_t position, const Identity& identity);
  Match confirm(const Identity& sought, const std::vector<Positions>& by_each_id, IdKind by) const;
  Match find_by_name(const Identity& sought) const;
  Match conflict(const Identity& sought, Positions candidates) const;

  std::vector<Person> people_;
  std::map<std::string, Holders> holders_;
  std::map<std::string, Positions> names_;  ///< folded, starting from each of their words
  std::set<IdKind> kinds_;
};

Positions common_to(Positions some, const Positions& others);

}  // namespace grader
