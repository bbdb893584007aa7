#pragma once

#include <span>

#include "server/web/request_context.hpp"

namespace grader::server {

/// How the user who is asking stands.
class OwnProgress {
 public:
  explicit OwnProgress(RequestContext& context);

  /// As a student sees them.
  StudentWork work_in(const CourseAssignment& assignment) const;
  StudentMarks in(const CourseAssignment& assignment) const;

  /// Their best on it, in any assignment or none.
  const GradebookCell& on(const PublishedProblem& published) const {
    return best_.at(published.record.id).first;
  }
  Points worth_of(const PublishedProblem& published) const {
    return best_.at(published.record.id).second;
  }

 private:
  RequestContext& context_;
  SubmissionHistory submissions_;
  std::map<std::string, std::pair<GradebookCell, Points>> best_;
};

/// An assignment's scoreboard, as that user may see it.
struct Standings {
  /// Throws not_found if it has none for them.
  Standings(RequestContext& context, const CourseAssignment& assignment);

  bool is_icpc;
  bool is_frozen;  ///< for this user
  std::shared_ptr<const ClassTable> table;
  std::span<const ScoreboardRow> scoreboard;
};

/// Whether the user may see its scoreboard.
bool shows_board(const RequestContext& context, const CourseAssignment& assignment);

}  // namespace grader::server
