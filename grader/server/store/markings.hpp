#pragma once

// What people have said of students' work. Each change touches the students whom it concerns.

#include <set>

#include "server/store/teams.hpp"

namespace grader::server {

/// Whose work on which assignment: the team's if there is one, and else the student's.
struct WorkOwner {
  Id assignment = 0;
  Id student = 0;
  std::optional<Team> team{};
};

/// What a marker has entered for one line of the rubric.
struct LineMark {
  std::string rubric_line;                   ///< its name, folded
  std::optional<std::int64_t> hundredths{};  ///< typed in place of the line's points
  std::string comment{};
  std::optional<std::set<Id>> seen{};  ///< the submissions that were marked; empty while unmarked
  std::string marker{};

  void read(Row& row);
  bool operator==(const LineMark&) const = default;
};

struct ReusableComment {
  Id id = 0;  ///< 0 for a new one
  std::string rubric_line;
  std::string text;
  std::int64_t deduction = 0;  ///< in hundredths
  std::int64_t holders = 0;    ///< how many students and teams have it

  void read(Row& row) { row.read(id, rubric_line, text, deduction, holders); }
};

struct MarkerComment {
  Id id = 0;
  std::optional<Id> reusable;  ///< which gives it the next three
  std::string text;
  std::string rubric_line;
  std::int64_t deduction = 0;
  std::optional<Id> submission;  ///< empty for one on the whole work
  std::string filename;
  std::int64_t line = 0;
  std::string marker;

  void read(Row& row) {
    row.read(id, reusable, text, rubric_line, deduction, submission, filename, line, marker);
  }
};

/// A student's request for another look.
struct ReviewRequest {
  Id id = 0;
  std::string student;  ///< their name
  std::string reason;
  std::string answer;  ///< only a draft while the request is open
  bool is_open = true;
  Moment asked{};

  void read(Row& row) { row.read(id, student, reason, answer, is_open, asked); }
};

/// Each list has the oldest first.
struct Marking {
  std::vector<LineMark> lines;
  std::vector<MarkerComment> comments;
  std::vector<ReviewRequest> requests;

  /// A blank one if nothing has been entered.
  LineMark line(const std::string& rubric_line) const;

  /// Null if there is none.
  const ReviewRequest* open_request() const;
};

std::vector<Id> students_of(Sql& sql, const WorkOwner& owner);
Marking marking_of(Sql& sql, const WorkOwner& owner);

void set_line_mark(Sql& sql, const WorkOwner& owner, const LineMark& mark);

/// Returns its id. The same comment in the same place is stored once.
Id add_comment(Sql& sql, const WorkOwner& owner, const MarkerComment& comment);

// These two do nothing to another owner's.
void reword_comment(Sql& sql, const WorkOwner& owner, Id comment, const std::string& text);
void remove_comment(Sql& sql, const WorkOwner& owner, Id comment);

/// A new one if its id is 0. Of another, only the answer and whether it is open.
void save_request(Sql& sql, const WorkOwner& owner, const ReviewRequest& request);

/// The oldest first.
std::vector<ReusableComment> reusable_comments(Sql& sql, Id assignment);

/// Returns its id. A new one that equals an earlier one is that one.
Id save_reusable(Sql& sql, Id assignment, const ReusableComment& comment);

/// It goes from everyone who has it.
void remove_reusable(Sql& sql, Id comment);

/// Those that have marks or reusable comments, which need not be in the rubric any more.
Strings used_rubric_lines(Sql& sql, Id assignment);

/// `to` must not be among those.
void rename_rubric_line(Sql& sql, Id assignment, const std::string& from, const std::string& to);

}  // namespace grader::server
