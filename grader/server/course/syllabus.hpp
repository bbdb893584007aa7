#pragma once

// The problems and assignments as they stand, and what follows from them at a given time.

#include "classroom/assignment.hpp"
#include "server/store/assignments.hpp"
#include "server/store/users.hpp"
#include "server/worker/library.hpp"
#include "server/worker/order.hpp"

namespace grader::server {

struct Offer {
  ProblemRecord record;
  std::shared_ptr<const Edition> edition;  ///< null if it cannot be read
  Message fault{};

  const Problem& problem() const { return edition->problem; }

  /// Outside assignments.
  Reveal feedback() const;
};

Strings problems_of(const Assignment& rules);

struct Scheduled {
  AssignmentRecord record;
  std::optional<Assignment> rules;  ///< empty if they no longer fit the problems
  Message fault{};

  Id id() const { return record.id; }
  bool has_opened(Moment time) const { return rules && rules->opens.value_or(time) <= time; }

  /// Null unless it sets that problem.
  const Task* task(const std::string& problem) const;

  /// With any extension.
  std::optional<Moment> deadline_of(const User& user) const;

  /// Whether work that came at `time` could still earn that user something.
  bool takes_work(const User& user, Moment time) const;
};

class Syllabus {
 public:
  Syllabus(std::int64_t revision, const std::vector<ProblemRecord>& problems,
           const std::vector<AssignmentRecord>& assignments, Library& library);

  std::int64_t revision() const { return revision_; }
  const std::vector<Offer>& offers() const { return offers_; }
  const std::vector<Scheduled>& assignments() const { return assignments_; }

  /// Those that can be read. Anyone may know their titles and dates.
  std::vector<const Scheduled*> timetable() const;

  /// Every problem, with the best of all submissions counting. Its id is 0.
  const Scheduled& everything() const { return everything_; }

  // Null if there is none.
  const Offer* offer(const std::string& problem) const;
  const Scheduled* assignment(std::optional<Id> id) const;

  /// Open by itself, or in an assignment that has opened. While one that sets it is still to open,
  /// only another that is still running shows it.
  bool is_released(const Offer& offer, Moment time) const;

  /// Where one that has not opened shares a problem with one that still takes work.
  std::vector<Message> clashes_of(const Scheduled& awaited, Moment time) const;

  /// Those that the user may see.
  std::vector<const Offer*> offers_for(const User& user, Moment time) const;

  /// By id or alias, among those. Null if there is not just one.
  const Offer* find(const std::string& name, const User& user, Moment time) const;

  /// The one that a submission goes to, preferring in turn one that takes work, `wanted`, one that
  /// counts attempts, and the nearest deadline. Null if none that has opened sets the problem.
  const Scheduled* destination(const std::string& problem, const User& user, Moment time,
                               std::optional<Id> wanted) const;

  /// In that assignment, or none. The feedback is no more than any assignment allows that sets the
  /// problem and takes work.
  Terms terms_for(const std::string& problem, std::optional<Id> id, Moment time) const;

  /// Reads an assignment file against these problems. Throws InputError.
  Assignment parse(const std::string& definition) const;

 private:
  const Offer* named(const std::string& name, const std::vector<const Offer*>& among) const;

  std::int64_t revision_;
  std::vector<Offer> offers_;  ///< in the natural order of their ids
  std::map<std::string, std::size_t> places_;
  std::vector<Scheduled> assignments_;
  Scheduled everything_;
};

}  // namespace grader::server
