#pragma once

#include "base/once.hpp"
#include "server/course/histories.hpp"
#include "server/course/marks.hpp"

namespace grader::server {

/// One student's row of a gradebook and of a scoreboard.
struct Line {
  User student;
  std::vector<Cell> cells;
  Points so_far;
  Standing standing = Standing::missing;
  bool by_hand = false;  ///< the total
  Score score;
  std::optional<Score> frozen;

  /// What pages have made of it. A line never changes, but is replaced.
  std::unique_ptr<OncePerKey<std::string>> renderings = std::make_unique<OncePerKey<std::string>>();
};

using Lines = std::vector<std::shared_ptr<const Line>>;

struct Placing {
  std::size_t rank = 0;  ///< shared by those who tie
  const Line* line = nullptr;
  const Score* score = nullptr;
};

/// A whole class's work on one assignment.
struct ClassTable {
  Lines lines;                    ///< one for each active student, in the order of their logins
  std::vector<Placing> placings;  ///< of those who have submitted, the best first
  std::vector<Placing> frozen;    ///< likewise, if the assignment has a freeze
};

/// Keeps each assignment's lines, and works out again only those whose student's revision has
/// risen. Safe to share between threads.
class Boards {
 public:
  Boards(Database& database, Histories& histories) : database_(database), histories_(histories) {}

  std::shared_ptr<const ClassTable> table_of(const Scheduled& scheduled, const Syllabus& syllabus);

 private:
  struct Kept {
    std::mutex mutex;
    std::string basis;
    std::int64_t revision = -1;
    std::map<std::string, std::shared_ptr<const Line>> lines;  ///< by login_key
    std::map<Id, std::string> keys;                            ///< under which each user has a line
    std::shared_ptr<const ClassTable> table;  ///< empty if the lines have changed since
  };

  Database& database_;
  Histories& histories_;
  std::mutex mutex_;
  std::map<Id, Kept> kept_;
};

}  // namespace grader::server
