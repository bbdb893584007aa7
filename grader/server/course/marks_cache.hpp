#pragma once

#include <atomic>

#include "server/course/student_work.hpp"

namespace grader::server {

/// One student's row of a gradebook and of a scoreboard.
struct StudentRow {
  User student;
  std::vector<GradebookCell> cells;
  Points so_far;
  Standing standing = Standing::missing;
  bool by_hand = false;  ///< the total
  ScoreboardScore score;
  std::optional<ScoreboardScore> frozen;
  bool is_ranked = false;  ///< it is on the scoreboard
  std::optional<Team> team;
  std::vector<RubricMark> rubric;
  MarkingState marking = MarkingState::nothing;
  bool awaits_marker = false;
  std::optional<ReviewRequest> request;  ///< that is open

  /// A row never changes, but is replaced by one with a higher number.
  std::uint64_t serial = 0;
};

using StudentRows = std::vector<std::shared_ptr<const StudentRow>>;

struct ScoreboardRow {
  std::size_t rank = 0;  ///< shared by those who tie
  const StudentRow* row = nullptr;
  const ScoreboardScore* score = nullptr;
};

/// A whole class's work on one assignment.
struct ClassTable {
  StudentRows rows;  ///< one for each active student, in the order of their logins
  std::vector<ScoreboardRow> scoreboard;  ///< of those who have submitted, the best first
  std::vector<ScoreboardRow> frozen;      ///< likewise, if the assignment has a freeze
};

/// Keeps each assignment's rows, and works out again only those whose student's revision has
/// changed. Safe to share between threads.
class MarksCache {
 public:
  MarksCache(Database& database, SubmissionCache& submissions)
      : database_(database), submissions_(submissions) {}

  std::shared_ptr<const ClassTable> table_of(const CourseAssignment& assignment,
                                             const CourseContent& content);

 private:
  struct Seen {
    std::string key;  ///< of a student's row
    std::int64_t revision = -1;
  };

  struct Kept {
    std::mutex mutex;
    std::string basis;
    std::optional<std::int64_t> horizon;
    std::map<std::string, std::shared_ptr<const StudentRow>> rows;  ///< by login_key
    std::map<Id, Seen> seen;
    std::shared_ptr<const ClassTable> table;  ///< empty if the rows have changed since
  };

  Database& database_;
  SubmissionCache& submissions_;
  std::mutex mutex_;
  std::map<Id, Kept> kept_;
  std::atomic<std::uint64_t> rows_made_ = 0;
};

}  // namespace grader::server
