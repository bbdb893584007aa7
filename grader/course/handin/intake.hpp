#pragma once

#include "course/handin/answers.hpp"
#include "course/handin/roster.hpp"

namespace grader {

struct Student {
  std::string id;
  std::string name;
  const Person* person = nullptr;  ///< on the roster
  std::vector<Answer> answers{};
  std::vector<UnmatchedFile> unmatched_files{};
  std::string team{};              ///< if the work is a team's
  std::optional<Message> doubt{};  ///< why no mark can be given yet, whatever the work
};

/// Every file of a download, each in one of these lists.
struct Intake {
  Lms lms = Lms::none;
  std::vector<Student> students;  ///< in the roster's order, or else by id
  std::vector<SetAside> unmatched;
  std::vector<SetAside> ignored;
  std::string ownerless{};  ///< the path of some program that fits no student
};

struct IntakeRules {
  SortingRules sorting;
  const Roster& roster;
  std::string only_student;                   ///< if all of it is one student's
  std::map<std::string, std::string> owners;  ///< the student of a file, by its path
  std::optional<bool> teams;  ///< whether the work is done in teams, if that is said
};

/// What a Download must be able to read for that.
bool is_worth_reading(const std::string& name, const Config& config);

/// Those of an intake, in its order, to find one by name.
Roster roster_of(const std::vector<Student>& students);

Intake take_in(const IntakeRules& rules);

}  // namespace grader
