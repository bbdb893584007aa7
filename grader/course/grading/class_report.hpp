#pragma once

// What grading a class comes to. It stays small however large the class: each whole Result is in
// the ClassFolder, under its key.

#include <set>

#include "course/grading/assignment.hpp"
#include "course/grading/code_line.hpp"
#include "course/grading/credit.hpp"
#include "course/handin/answers.hpp"
#include "judging/judge/result.hpp"
#include "support/base/record_names.hpp"

namespace grader {

/// What the class's reports need of one Result.
struct Summary {
  std::string key;
  Verdict verdict = Verdict::je;
  double score = 0;
  double max_score = 0;
  std::uint32_t passed = 0;
  std::vector<std::uint32_t> failed;  ///< positions among the problem's tests
  std::string symptom;                ///< equal for failures that look alike
  std::string cause;                  ///< a compiler's first error, or a crash's kind
  std::uint32_t tests = 0;
  HintLevel hints = HintLevel::none;  ///< that have been sought
  Credit credit{};
};

enum class Standing {
  graded,
  missing,  ///< nothing was handed in
  held,     ///< a person must still decide or mark something
  judge_error,
};

inline NameTable<Standing> name_table(Standing) {
  using enum Standing;
  return {{graded, "graded"}, {missing, "missing"}, {held, "held"}, {judge_error, "JE"}};
}

/// One student's, for one problem.
struct Mark {
  Standing standing = Standing::missing;
  std::optional<Points> points;  ///< empty while they are unknown
  Points earned;                 ///< before any penalty or override
  std::optional<Summary> summary;
  const Answer* answer = nullptr;  ///< that counts
  std::optional<Moment> submitted;
  std::optional<Seconds> lateness;  ///< empty if it was on time, and 0 if it is unknown by how much
  std::int64_t share_lost = 0;
  bool overridden = false;
  std::string comment;
  std::vector<Message> notes;
  bool is_of_folder = false;     ///< `judge` would give the answer's folder as much
  bool needs_attention = false;  ///< though it has points

  /// Where the best attempt counts: what would count without the later ones, the least late first.
  std::vector<Mark> less_late;
};

/// One student's, for one line of the rubric.
struct RubricMark {
  std::optional<Points> earned;  ///< as the marker gave them; empty while it is unmarked
  std::optional<Points> points;  ///< after the late rule, as `add_up` works them out
  std::string comment;
};

/// What a marker said of a line of code, or took points off for.
struct MarkerRemark {
  std::optional<CodeLine> code;
  std::string comment;
  std::string rubric_line{};  ///< its name, if it is about one
  std::optional<Points> deduction{};
  std::string source{};  ///< of that line of code
};

struct Grade {
  std::string id;
  std::string name;
  Standing standing = Standing::graded;
  std::optional<Points> total;
  bool overridden = false;
  std::string comment;
  std::vector<Mark> marks;  ///< for each task
  std::string page;         ///< the path of their feedback, within the class's folder
  std::optional<std::size_t> gradebook_row;
  std::vector<std::size_t> unmatched;  ///< positions in the class's list
  std::string team;                    ///< if the work is a team's
  std::vector<RubricMark> rubric;      ///< for each line of the assignment's
  std::int64_t rubric_share_lost = 0;  ///< to the late rule
  std::vector<MarkerRemark> remarks;
  std::vector<Message> notes;  ///< why the rubric keeps the total open, besides being unmarked
};

struct ClassReport {
  const Assignment& assignment;
  std::vector<Grade> grades{};
  std::vector<SetAside> unmatched{};
  std::vector<SetAside> ignored{};
  std::vector<Message> notes{};
  bool zero_for_missing = false;
  bool can_hold = true;  ///< false where the student gets the report at once, and can hand in again
  std::size_t judged = 0;
  std::size_t reused = 0;
  fs::path folder{};
  Strings files{};                 ///< the reports in it, apart from feedback
  std::vector<Message> columns{};  ///< of each sheet of students, and what they were taken for
  std::string gradebook_column{};  ///< that was filled
  std::function<Result(const Summary&)> result_of{};
  std::set<std::string> keys{};  ///< of every result, even those that do not count
  std::map<std::size_t, Strings> unit_test_names{};  ///< by task, with those that results hide

  std::size_t count(Standing standing) const;
  bool is_for_instructor() const { return can_hold; }

  /// With only the hints that the task shows.
  Result student_result_of(const Summary& summary, const Task& task) const {
    Result result = result_of(summary);
    result.diagnosis = limited_to(task.hints, std::move(result.diagnosis));
    return result;
  }
};

}  // namespace grader
