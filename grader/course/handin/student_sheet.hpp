#pragma once

// The students of a roster or a gradebook, and the columns that say who they are.

#include "course/handin/identity.hpp"
#include "support/base/record_names.hpp"
#include "support/sheet/moment.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {

struct Person : Identity {
  std::string id{};  ///< that reports show: the first identifier, or else the name
  std::string team{};
  bool is_in_group = false;  ///< its heading was `group`, which may also mean a class's section
  std::string section{};     ///< of the class, in the sheet that gave the team
  std::optional<Moment> submitted{};
  std::optional<std::size_t> row{};  ///< among a sheet's rows; on a Roster, the gradebook's
  std::optional<Message> doubt{};    ///< why no mark can be given to them yet

  const std::string& shown_name() const { return name.empty() ? id : name; }

  /// `812 Mina Park`.
  std::string label() const { return name.empty() || name == id ? id : id + " " + name; }
};

/// What a column holds. A use for an identifier has the name of its IdKind.
enum class ColumnUse {
  id,
  number,
  login,
  email,
  github,
  canvas,
  participant,
  name,
  family_name,
  given_name,
  team,
  group,
  time,
};

inline NameTable<ColumnUse> name_table(ColumnUse) {
  using enum ColumnUse;
  return {{id, "id"},
          {number, "number"},
          {login, "login"},
          {email, "email"},
          {github, "github"},
          {canvas, "canvas"},
          {participant, "participant"},
          {name, "name"},
          {family_name, "family name"},
          {given_name, "given name"},
          {team, "team"},
          {group, "group"},
          {time, "time"}};
}

Message describe(ColumnUse use);

struct StudentColumn {
  std::size_t position = 0;
  ColumnUse use = ColumnUse::id;

  std::optional<IdKind> kind() const;
};

/// With the best identifier first.
using StudentColumns = std::vector<StudentColumn>;

/// Reads a list of students, or a learning system's gradebook.
Sheet read_student_sheet(const fs::path& file, const Encoding& encoding);

/// As the headings have it.
StudentColumns student_columns(const Sheet& sheet);
bool has_use(const StudentColumns& columns, ColumnUse use);

/// Such as `'Roll No' as student number, 'Name' as name`.
Message describe(const StudentColumns& columns, const Sheet& sheet);

/// Times are read only with a `zone`. Throws InputError.
std::vector<Person> people_in(const Sheet& sheet, const StudentColumns& columns,
                              const std::string& zone);

/// Whether it is what Moodle calls a student whose name is hidden, in a language that is known.
bool is_participant_word(const std::string& name);

}  // namespace grader
