#pragma once

#include "course/grading/forbidden.hpp"
#include "course/grading/points.hpp"
#include "judging/judge/diagnosis.hpp"
#include "problems/formats/catalog.hpp"
#include "support/base/record_names.hpp"
#include "support/config/document.hpp"
#include "support/sheet/moment.hpp"

namespace grader {

enum class PartialCredit { none, subtasks, tests };

inline NameTable<PartialCredit> name_table(PartialCredit) {
  using enum PartialCredit;
  return {{none, "none"}, {subtasks, "subtasks"}, {tests, "tests"}};
}

enum class AttemptRule { last, best, first, last_on_time, best_subtasks };

inline NameTable<AttemptRule> name_table(AttemptRule) {
  using enum AttemptRule;
  return {{last, "last"},
          {best, "best"},
          {first, "first"},
          {last_on_time, "last-on-time"},
          {best_subtasks, "best-subtasks"}};
}

enum class Board { none, points, icpc };

inline NameTable<Board> name_table(Board) {
  using enum Board;
  return {{none, "none"}, {points, "points"}, {icpc, "icpc"}};
}

/// A problem, as an assignment sets it.
struct Task {
  Problem problem;  ///< revealing what the assignment says
  std::optional<fs::path> set;
  Config config;
  Points points;
  PartialCredit partial = PartialCredit::subtasks;
  Strings names{};      ///< further ones, that files may be named by
  Strings languages{};  ///< ids; empty for all
  Forbidden forbidden{};
  HintLevel hints = HintLevel::none;  ///< that students see
  std::int64_t whitespace_share = 0;  ///< of a test's credit, if only its whitespace is wrong
};

/// What a person marks, beside the problems.
struct RubricLine {
  std::string name;
  Points points;
  std::string description{};
};

/// Shares are in hundredths of a per cent of the points earned.
struct LateRule {
  static constexpr std::int64_t everything = 10'000;

  std::int64_t penalty = 0;
  std::optional<Period> per;  ///< the penalty is due for each that has begun
  std::int64_t most = everything;
  Period grace;
  std::optional<Period> until;  ///< later work gets nothing
  std::string zone;             ///< whose calendar counts the days

  bool is_late(Moment deadline, Moment submitted) const;
  std::int64_t share_lost(Moment deadline, Moment submitted) const;

  /// The least and the most that work after the deadline can lose.
  std::int64_t least_lost() const;
  std::int64_t most_lost() const;
};

struct Extension {
  std::string student;
  Moment deadline;
  std::string place;  ///< `file:line`
};

struct Assignment {
  Message title;
  std::vector<Task> tasks;
  bool states_points = false;
  std::string zone;
  std::optional<Moment> deadline;
  LateRule late;
  std::vector<Extension> extensions;
  AttemptRule attempt = AttemptRule::last;
  bool missing_is_zero = false;
  bool uses_file_times = false;
  std::optional<bool> teams;  ///< whether it is done in teams; empty if the files are to tell
  // Only a server acts on these four.
  std::optional<Moment> opens;
  std::optional<int> max_attempts;
  Board board = Board::none;
  std::optional<Moment> freeze;  ///< from when the scoreboard hides results
  std::optional<Node> source;    ///< empty for a bare problem
  std::vector<RubricLine> rubric;

  /// Of the problems alone.
  Points automatic_points() const;

  /// Of the problems and the rubric together.
  Points points() const;
};

/// Whether an ASSIGNMENT on the command line is such a file, and not a problem.
bool is_assignment_file(const fs::path& path);

/// Throws InputError if a problem's share of its points would come from a score with no best.
void require_bounded_scores(const Assignment& assignment);

struct AssignmentContext {
  const Catalog& catalog;
  std::function<Config(const std::optional<fs::path>& set)> config_of;
};

/// From an assignment file, or a problem's name. Throws InputError.
Assignment read_assignment(const std::string& name, const AssignmentContext& context);

/// With the usual rules. `config` has the problem's conventions.
Task task_of(FoundProblem found, Config config);

/// Throws InputError for a name that is no problem's.
using TaskFinder = std::function<Task(const std::string& name)>;

/// `name` is the title unless the document has one. Throws InputError.
Assignment parse_assignment(Node document, const std::string& name, const TaskFinder& find);

}  // namespace grader
