#pragma once

// Which queue a job belongs in, and which jobs to offer next.

#include "server/course/course_content.hpp"
#include "server/store/dispatch.hpp"
#include "server/store/workers.hpp"

namespace grader::server {

/// Workers with the same toolchains.
struct WorkerGroup {
  Toolchains toolchains;
  std::int64_t seats = 0;
};
using WorkerGroups = std::vector<WorkerGroup>;

Toolchains toolchains_in(const std::string& list);

/// Of those that take work, the least able first.
WorkerGroups groups_of(const std::vector<WorkerRecord>& workers);

std::int64_t seats_for(const WorkerGroups& groups, const std::string& needs);

/// Without which it would be a judge error.
Toolchains least_needs(const LoadedVersion& loaded, const Strings& allowed,
                       const std::string& language, const std::string& filename);

/// An explanation also gets what makes it better, if some worker has all of that.
std::string needs_of(const JobSubject& subject, const CourseContent& content,
                     const WorkerGroups& groups);

/// All that `needs_of` is likely to give.
std::set<std::string> foreseen_needs(const CourseContent& content);

/// The first of `waiting` that would give each group one more than it has seats. JetStream keeps
/// the order of arrival, so a longer queue there would undo priorities and turns.
std::vector<Job> next_in_line(std::vector<Job> waiting, WorkerGroups groups);

}  // namespace grader::server
